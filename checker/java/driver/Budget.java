package driver;

/** Counts calls of neighbors(). Any code may spend, but only the driver may allow more. */
public final class Budget {
  private static long left;

  /** The search has used up its budget. */
  static final class Spent extends Error {
    private static final long serialVersionUID = 1;
  }

  private Budget() {}

  static void allow(long calls) {
    left = calls;
  }

  /** Counts one call, and throws if it is one too many. */
  public static void spend() {
    if (--left < 0) {
      throw new Spent();
    }
  }
}
