package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * The C ABI, as java/native defines it. NativeLibrary.load() must come first.
 *
 * <p>Text is a range of an array or, if that is null, of a direct buffer. The caller has checked the range.
 */
final class Native {
  private static final int BAD_OPTION = 2;
  private static final int BAD_ARGUMENT = 3;

  private Native() {}

  static native void free(long pointer);

  static native long newLogParser(byte[] options);
  static native long logParserForFile(byte[] options, byte[] start);
  static native byte[] logSeparator(long pointer);
  static native long newSplitter(byte[] options);
  static native long newTimeParser(byte[] options);
  static native long newJsonMerger(byte[] options);
  static native long newCardExtractor(byte[] options);

  static native int toJson(
      long pointer, byte[] array, ByteBuffer buffer, int offset, int length, Output out, byte[] room, int roomSize);
  static native int split(
      long pointer, byte[] array, ByteBuffer buffer, int offset, int length, Output out, byte[] room, int roomSize);
  static native int extractCard(
      long pointer, byte[] array, ByteBuffer buffer, int offset, int length, Output out, byte[] room, int roomSize);
  static native long parseTime(long pointer, byte[] array, ByteBuffer buffer, int offset, int length, Output out);
  static native int merge(long pointer, byte[] array, ByteBuffer buffer, int offset, int length, byte[] secondArray,
      ByteBuffer secondBuffer, int secondOffset, int secondLength, Output out, byte[] room, int roomSize);
  static native long[] toJsonLines(long pointer, byte[] array, ByteBuffer buffer, int offset, int length,
      Consumer<Reject> onReject, Output out, int[] size);

  static native long newCardTotals(int scale);
  static native void addCard(long pointer, byte[] card, long total, long rows);
  static native void visitCards(long pointer, CardTotals.Visitor visitor);

  static native long newSpendingParser(byte[] options);
  static native long spendingParserForFile(byte[] options, byte[] start);
  static native byte[] spendingOptions(long pointer);
  static native long[] addRows(long pointer, byte[] array, ByteBuffer buffer, int offset, int length, boolean starts,
      boolean ends, long totals, Consumer<Reject> onReject);

  static native long newCustomerTable(byte[] options, byte[] table);
  static native long newRowKeys(byte[] options);
  static native byte[] rowKey(long pointer, byte[] card);

  static native long newRanking(int scale);
  static native long rankingOfCards(long cards);
  static native void addCustomer(long pointer, byte[] customer, long total);
  static native void addCards(long pointer, long cards, long table, long unknown);
  static native void visitTop(long pointer, long count, CardTotals.Visitor visitor);

  static native long newRedis(byte[] options);
  static native void checkRedis(long pointer, int scale);
  static native void checkBatch(byte[] batch);
  static native boolean commit(long pointer, long ranking, byte[] batch);

  static native byte[] breach(byte[] limit, long lines, long parsed, long rejected);

  // The native code calls the rest. It passes bytes, since JNI's own strings are not UTF-8.

  private static void fail(int status, byte[] detail) {
    String message = new String(detail, UTF_8);
    throw status == BAD_OPTION || status == BAD_ARGUMENT ? new IllegalArgumentException(message)
                                                         : new LogweldException(message);
  }

  private static void refuse(Output out, byte[] reason, long offset, byte[] detail) {
    out.refuse(new Reject(new String(reason, UTF_8), offset, new String(detail, UTF_8), 0, null));
  }

  private static void passReject(
      Consumer<Reject> to, byte[] reason, long offset, byte[] detail, long line, byte[] text) {
    to.accept(new Reject(new String(reason, UTF_8), offset, new String(detail, UTF_8), line, text));
  }

  private static void passTotal(CardTotals.Visitor to, byte[] name, long total, long rows) {
    to.visit(new String(name, UTF_8), total, rows);
  }
}
