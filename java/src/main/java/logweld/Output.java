package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Where a call leaves its result. Reuse one, and a good line allocates nothing. Each call replaces what it holds. */
public final class Output {
  private byte[] bytes = new byte[256];
  private int length;
  private int[] ends = new int[16];
  private int fieldCount;
  private long millis;
  private Reject reject;

  /** An empty one. */
  public Output() {}

  /** UTF-8, of which only the first {@link #length} bytes count. A later call may bring another array. */
  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** After a split, whose fields lie end to end in {@link #bytes}. */
  public int fieldCount() {
    return fieldCount;
  }

  public int fieldStart(int field) {
    fieldEnd(field);
    return field == 0 ? 0 : ends[field - 1];
  }

  public int fieldEnd(int field) {
    if (field < 0 || field >= fieldCount)
      throw new IndexOutOfBoundsException("field " + field + " of " + fieldCount);
    return ends[field];
  }

  /** After a time was parsed: epoch milliseconds. */
  public long millis() {
    return millis;
  }

  /** Null unless the last call returned false. */
  public Reject reject() {
    return reject;
  }

  /** The text. */
  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }

  /** Empties it for a call, and returns the array that the call may fill. */
  byte[] start() {
    length = fieldCount = 0;
    millis = 0;
    reject = null;
    return bytes;
  }

  /** `size` is negative for a reject. */
  boolean finish(int size) {
    length = Math.max(size, 0);
    return size >= 0;
  }

  boolean finishTime(long time) {
    millis = time;
    return reject == null;
  }

  void refuse(Reject bad) {
    reject = bad;
  }

  /** For the calls that take a String. */
  Output orThrow() {
    if (reject != null)
      throw new RejectException(reject);
    return this;
  }

  // The native code calls these two.

  private byte[] grow(int size) {
    byte[] room = bytes;
    if (room.length < size)
      bytes = room = new byte[Math.max(size, (int) Math.min(2L * room.length, 1 << 30))];
    return room;
  }

  private int[] setEnds(int count) {
    if (ends.length < count)
      ends = Arrays.copyOf(ends, count);
    fieldCount = count;
    return ends;
  }
}
