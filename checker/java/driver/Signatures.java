package driver;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Lists a class's public members, such as "int tileAt(int, int)". */
final class Signatures {
  private Signatures() {}

  static List<String> of(Class<?> type) {
    List<String> found = new ArrayList<>();
    if (Modifier.isPublic(type.getModifiers())) {
      found.add("class " + type.getName());
    }
    for (Constructor<?> constructor : type.getConstructors()) {
      found.add(type.getName() + parameters(constructor));
    }
    for (Method method : type.getMethods()) {
      if (method.getDeclaringClass() == type && !method.isSynthetic()) {
        found.add(head(method, method.getGenericReturnType()) + parameters(method));
      }
    }
    for (Field field : type.getFields()) {
      found.add(head(field, field.getGenericType()));
    }
    return found;
  }

  private static String head(Member member, Type type) {
    String modifier = Modifier.isStatic(member.getModifiers()) ? "static " : "";
    return modifier + name(type) + " " + member.getName();
  }

  private static String parameters(Executable executable) {
    return Arrays.stream(executable.getGenericParameterTypes())
        .map(Signatures::name)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String name(Type type) {
    return type.getTypeName().replace("java.lang.", "");
  }
}
