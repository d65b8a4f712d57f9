package logweld;

import java.nio.ByteBuffer;

/** Reads a written time. Use one for each thread. */
public final class TimeParser extends Handle {
  private TimeParser(byte[] options) {
    super(() -> Native.newTimeParser(options));
  }

  /** Returns epoch milliseconds, or throws RejectException. */
  public long parse(String time) {
    byte[] text = Bytes.encode(time);
    Output out = new Output();
    parse(text, 0, text.length, out);
    return out.orThrow().millis();
  }

  /** Takes UTF-8. Leaves epoch milliseconds in `out`, or returns false and leaves a reject. */
  public boolean parse(byte[] time, int offset, int length, Output out) {
    return parse(Bytes.checked(time, offset, length), null, offset, length, out);
  }

  /** The same for a buffer's remaining bytes. Its position stays. */
  public boolean parse(ByteBuffer time, Output out) {
    Bytes.Range text = new Bytes.Range(time);
    return parse(text.array, text.buffer, text.offset, text.length, out);
  }

  private boolean parse(byte[] array, ByteBuffer buffer, int offset, int length, Output out) {
    out.start();
    long pointer = enter();
    try {
      return out.finishTime(Native.parseTime(pointer, array, buffer, offset, length, out));
    } finally {
      leave();
    }
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The options. */
  public static final class Builder extends Options<Builder> {
    private Builder() {}

    /** "Asia/Shanghai", "UTC", "+08:00" or "local". It has no default. */
    public Builder zone(String zone) {
      return set("zone", zone);
    }

    /** A Java pattern, or such as "epoch_ms". */
    public Builder timeFormat(String timeFormat) {
      return set("time_format", timeFormat);
    }

    /** The date of times that lack one. */
    public Builder date(String date) {
      return set("date", date);
    }

    public TimeParser build() {
      return new TimeParser(packed());
    }
  }
}
