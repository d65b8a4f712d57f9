package logweld;

import java.io.Serializable;

/** One bad line. */
public final class Reject implements Serializable {
  private static final long serialVersionUID = 1;

  private final String reason;
  private final long offset;
  private final String detail;
  private final long line;
  private final byte[] text;

  Reject(String reason, long offset, String detail, long line, byte[] text) {
    this.reason = reason;
    this.offset = offset;
    this.detail = detail;
    this.line = line;
    this.text = text;
  }

  /** Such as "bad_time". A call on one line also gives "blank". */
  public String reason() {
    return reason;
  }

  /** The byte of the line, as UTF-8, at or near which the trouble starts. */
  public long offset() {
    return offset;
  }

  /** The cause, and how to mend it. It is safe to log. */
  public String detail() {
    return detail;
  }

  /** From a buffer of lines, its number there, from 1. Otherwise 0. */
  public long line() {
    return line;
  }

  /** From a buffer of lines, the line, which may hold a card number. Otherwise null. */
  public byte[] text() {
    return text;
  }

  @Override
  public String toString() {
    return reason + " at byte " + offset + ": " + detail;
  }
}
