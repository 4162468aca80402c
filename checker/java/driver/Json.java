package driver;

import java.util.List;
import java.util.stream.Collectors;

/** Writes strings as JSON in plain ASCII, since the driver may use nothing but the JDK. */
final class Json {
  private Json() {}

  static String string(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char letter : text.toCharArray()) {
      if (letter == '\n') {
        json.append("\\n");
      } else if (Character.isSurrogate(letter)) {
        json.append('?');
      } else if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\') {
        json.append(String.format("\\u%04x", (int) letter));
      } else {
        json.append(letter);
      }
    }
    return json.append('"').toString();
  }

  static String strings(List<String> texts) {
    return texts.stream().map(Json::string).collect(Collectors.joining(",", "[", "]"));
  }
}
