package logweld;

import java.nio.ByteBuffer;

/** Merges two JSON objects, whose keys, strings and numbers keep their bytes. Use one for each thread. */
public final class JsonMerger extends Handle {
  private JsonMerger(byte[] options) {
    super(() -> Native.newJsonMerger(options));
  }

  /** Returns one compact object, or throws RejectException. */
  public String merge(String first, String second) {
    Output out = new Output();
    merge(ByteBuffer.wrap(Bytes.encode(first)), ByteBuffer.wrap(Bytes.encode(second)), out);
    return out.orThrow().toString();
  }

  /** Takes UTF-8. Leaves the object in `out`, or returns false and leaves a reject. */
  public boolean merge(
      byte[] first, int offset, int length, byte[] second, int secondOffset, int secondLength, Output out) {
    return merge(Bytes.checked(first, offset, length), null, offset, length,
        Bytes.checked(second, secondOffset, secondLength), null, secondOffset, secondLength, out);
  }

  /** The same for two buffers' remaining bytes. Their positions stay. */
  public boolean merge(ByteBuffer first, ByteBuffer second, Output out) {
    Bytes.Range a = new Bytes.Range(first);
    Bytes.Range b = new Bytes.Range(second);
    return merge(a.array, a.buffer, a.offset, a.length, b.array, b.buffer, b.offset, b.length, out);
  }

  private boolean merge(byte[] array, ByteBuffer buffer, int offset, int length, byte[] secondArray,
      ByteBuffer secondBuffer, int secondOffset, int secondLength, Output out) {
    byte[] room = out.start();
    long pointer = enter();
    try {
      return out.finish(Native.merge(pointer, array, buffer, offset, length, secondArray, secondBuffer, secondOffset,
          secondLength, out, room, room.length));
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

    /** "payload", "header" or "reject". */
    public Builder onConflict(String onConflict) {
      return set("on_conflict", onConflict);
    }

    public Builder strict(boolean strict) {
      return set("strict", strict);
    }

    public JsonMerger build() {
      return new JsonMerger(packed());
    }
  }
}
