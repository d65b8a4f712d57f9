package logweld;

/** A bad line, from a call that takes a String. */
public final class RejectException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final Reject reject;

  RejectException(Reject reject) {
    super(reject.toString());
    this.reject = reject;
  }

  public Reject reject() {
    return reject;
  }
}
