package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** Java's kinds of text, in the form that Native takes. */
final class Bytes {
  private Bytes() {}

  /** String.getBytes would quietly turn half a surrogate pair into a question mark. */
  static byte[] encode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isSurrogate(text.charAt(i)) || Character.isSupplementaryCodePoint(text.codePointAt(i++)))
        continue;
      long offset = text.substring(0, i - 1).getBytes(UTF_8).length;
      throw new RejectException(new Reject("bad_encoding", offset, "the text has half of a surrogate pair", 0, null));
    }
    return text.getBytes(UTF_8);
  }

  static byte[] checked(byte[] array, int offset, int length) {
    if (offset < 0 || length < 0 || length > array.length - offset) {
      throw new IndexOutOfBoundsException(length + " bytes from " + offset + " are not in an array of " + array.length);
    }
    return array;
  }

  /** A buffer's remaining bytes, fixed at one moment, so that no other thread can move the range out of bounds. */
  static final class Range {
    final byte[] array;
    final ByteBuffer buffer;
    final int offset;
    final int length;

    Range(ByteBuffer text) {
      int position = text.position();
      length = Math.max(0, text.limit() - position);
      buffer = text.isDirect() ? text : null;
      offset = text.isDirect() ? position : text.hasArray() ? text.arrayOffset() + position : 0;
      array = text.isDirect() ? null : text.hasArray() ? text.array() : new byte[length];
      if (array != null && !text.hasArray())
        text.duplicate().get(array);
    }
  }
}
