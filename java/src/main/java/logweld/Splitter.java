package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Splits a line at a literal separator, and keeps empty fields. Use one for each thread. */
public final class Splitter extends Handle {
  private Splitter(Builder options) {
    super(() -> Native.newSplitter(options.packed()), options.decodes());
  }

  /** Returns the fields, or throws RejectException. */
  public List<String> split(String line) {
    byte[] text = bytesOf(line);
    Output out = new Output();
    split(text, 0, text.length, out);
    List<String> fields = new ArrayList<>(out.orThrow().fieldCount());
    for (int i = 0; i < out.fieldCount(); i++) {
      fields.add(new String(out.bytes(), out.fieldStart(i), out.fieldEnd(i) - out.fieldStart(i), UTF_8));
    }
    return fields;
  }

  /** Takes UTF-8, or its `encoding`. Leaves the fields in `out`, or returns false and leaves a reject. */
  public boolean split(byte[] line, int offset, int length, Output out) {
    return split(Bytes.checked(line, offset, length), null, offset, length, out);
  }

  /** The same for a buffer's remaining bytes. Its position stays. */
  public boolean split(ByteBuffer line, Output out) {
    Bytes.Range text = new Bytes.Range(line);
    return split(text.array, text.buffer, text.offset, text.length, out);
  }

  private boolean split(byte[] array, ByteBuffer buffer, int offset, int length, Output out) {
    byte[] room = out.start();
    long pointer = enter();
    try {
      return out.finish(Native.split(pointer, array, buffer, offset, length, out, room, room.length));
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

    /** The last of this many fields takes the rest. */
    public Builder maxFields(int maxFields) {
      return set("max_fields", maxFields);
    }

    /** That of the bytes, as iconv names it: "GBK". */
    public Builder encoding(String encoding) {
      return set("encoding", encoding);
    }

    public Splitter build() {
      return new Splitter(this);
    }
  }
}
