package logweld;

/** Trouble with Redis, a bad table of customers, or a total past the limit. Its message is safe to log. */
public final class LogweldException extends RuntimeException {
  private static final long serialVersionUID = 1;

  LogweldException(String message) {
    super(message);
  }
}
