package logweld;

import java.nio.ByteBuffer;

/** Takes the card number from a transaction row. Use one for each thread. */
public final class CardExtractor extends Handle {
  private CardExtractor(Builder options) {
    super(() -> Native.newCardExtractor(options.packed()), options.decodes());
  }

  /** Returns the card's letters and digits, or throws RejectException. */
  public String extract(String row) {
    byte[] text = bytesOf(row);
    Output out = new Output();
    extract(text, 0, text.length, out);
    return out.orThrow().toString();
  }

  /** Takes UTF-8, or its `encoding`. Leaves the card in `out`, or returns false and leaves a reject. */
  public boolean extract(byte[] row, int offset, int length, Output out) {
    return extract(Bytes.checked(row, offset, length), null, offset, length, out);
  }

  /** The same for a buffer's remaining bytes. Its position stays. */
  public boolean extract(ByteBuffer row, Output out) {
    Bytes.Range text = new Bytes.Range(row);
    return extract(text.array, text.buffer, text.offset, text.length, out);
  }

  private boolean extract(byte[] array, ByteBuffer buffer, int offset, int length, Output out) {
    byte[] room = out.start();
    long pointer = enter();
    try {
      return out.finish(Native.extractCard(pointer, array, buffer, offset, length, out, room, room.length));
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

    /** Null is none. */
    public Builder escape(Character escape) {
      return setLiteral("escape", escape);
    }

    /** Null is none. */
    public Builder quote(Character quote) {
      return setLiteral("quote", quote);
    }

    /** The card's field, counting from 0. */
    public Builder card(int card) {
      return set("card", card);
    }

    public Builder luhn(boolean luhn) {
      return set("luhn", luhn);
    }

    /** That of the bytes, as iconv names it: "GBK". */
    public Builder encoding(String encoding) {
      return set("encoding", encoding);
    }

    public CardExtractor build() {
      return new CardExtractor(this);
    }
  }
}
