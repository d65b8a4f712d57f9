package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Turns a line of time, event and JSON payload into one JSON object. Use one for each thread. */
public final class LogParser extends Handle {
  private LogParser(LongSupplier make, boolean decodes) {
    super(make, decodes);
  }

  /** The one that was given, or that {@link Builder#forFile} found. */
  public String separator() {
    return new String(apply(Native::logSeparator), UTF_8);
  }

  /** Returns the merged object, or throws RejectException. */
  public String toJson(String line) {
    byte[] text = bytesOf(line);
    Output out = new Output();
    toJson(text, 0, text.length, out);
    return out.orThrow().toString();
  }

  /** Takes UTF-8, or its `encoding`. Leaves the merged object in `out`, or returns false and leaves a reject. */
  public boolean toJson(byte[] line, int offset, int length, Output out) {
    return toJson(Bytes.checked(line, offset, length), null, offset, length, out);
  }

  /** The same for a buffer's remaining bytes. Its position stays. */
  public boolean toJson(ByteBuffer line, Output out) {
    Bytes.Range text = new Bytes.Range(line);
    return toJson(text.array, text.buffer, text.offset, text.length, out);
  }

  private boolean toJson(byte[] array, ByteBuffer buffer, int offset, int length, Output out) {
    byte[] room = out.start();
    long pointer = enter();
    try {
      return out.finish(Native.toJson(pointer, array, buffer, offset, length, out, room, room.length));
    } finally {
      leave();
    }
  }

  /**
   * The quickest form. Leaves a line of JSON in `out` for each good one of many lines, and gives each bad one to
   * `onReject`, which must not use this parser.
   */
  public Counters toJsonLines(byte[] lines, int offset, int length, Output out, Consumer<Reject> onReject) {
    return toJsonLines(ByteBuffer.wrap(lines, offset, length), out, onReject);
  }

  /** The same for a buffer's remaining bytes. Its position stays. */
  public Counters toJsonLines(ByteBuffer lines, Output out, Consumer<Reject> onReject) {
    Objects.requireNonNull(onReject);
    Bytes.Range text = new Bytes.Range(lines);
    int[] size = {0};
    out.start();
    long[] counts = apply(
        pointer -> Native.toJsonLines(pointer, text.array, text.buffer, text.offset, text.length, onReject, out, size));
    out.finish(size[0]);
    return new Counters(counts);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The options. */
  public static final class Builder extends Options<Builder> {
    private Builder() {}

    /** The fields, as "name[:type],...". */
    public Builder layout(String layout) {
      return set("layout", layout);
    }

    /** Literal text. */
    public Builder separator(String separator) {
      return setLiteral("separator", separator);
    }

    public Builder trim(boolean trim) {
      return set("trim", trim);
    }

    /** Null is none. */
    public Builder escape(Character escape) {
      return setLiteral("escape", escape);
    }

    /** Null is none. */
    public Builder quote(Character quote) {
      return setLiteral("quote", quote);
    }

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

    /** Adds a member of this name, with the first time field's date. */
    public Builder day(String day) {
      return set("day", day);
    }

    /** "payload", "header" or "reject". */
    public Builder onConflict(String onConflict) {
      return set("on_conflict", onConflict);
    }

    /** Never repairs JSON. */
    public Builder strict(boolean strict) {
      return set("strict", strict);
    }

    /** That of the bytes, as iconv names it: "GBK". */
    public Builder encoding(String encoding) {
      return set("encoding", encoding);
    }

    public LogParser build() {
      return new LogParser(() -> Native.newLogParser(packed()), decodes());
    }

    /** With no separator, finds the one that fits `start`: a file's first 1,000 whole lines, or all of them. */
    public LogParser forFile(byte[] start) {
      Objects.requireNonNull(start);
      return new LogParser(() -> Native.logParserForFile(packed(), start), decodes());
    }
  }
}
