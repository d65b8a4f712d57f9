package logweld.hadoop;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads a stream as blocks of whole lines. LF, CRLF and a lone CR end a line. */
final class LineBlocks {
  /** Small enough for a block and its output to stay in a core's own cache. */
  static final int READ_SIZE = 256 << 10;
  /** Enough of a line for the core to refuse it as too long. */
  static final int LONGEST_KEPT = 65 << 20;

  private final InputStream in;
  private final int lastLines;
  private int firstLines;
  private final long limit;
  private long bytesRead;
  private byte[] buffer = new byte[2 * READ_SIZE];
  private int size;
  private int whole; // Where the lines that are known to have ended end.
  private int filled;
  private boolean atEnd;

  /** Reads at most `limit` bytes. The first block has `firstLines`, and the last `lastLines`, if there are so many. */
  LineBlocks(InputStream in, long limit, int firstLines, int lastLines) {
    this.in = in;
    this.limit = limit;
    this.firstLines = firstLines;
    this.lastLines = lastLines;
  }

  /** Where the line starts that follows the first ending in `in`, from where that is now. */
  static long skipLine(InputStream in) throws IOException {
    long count = 0;
    for (int c; (c = in.read()) >= 0;) {
      count++;
      if (c == '\n')
        break;
      if (c == '\r')
        return in.read() == '\n' ? count + 1 : count;
    }
    return count;
  }

  byte[] bytes() {
    return buffer;
  }

  int size() {
    return size;
  }

  long bytesRead() {
    return bytesRead;
  }

  /** Reliable only if `lastLines` is not 0. */
  boolean isLast() {
    return atEnd;
  }

  boolean next() throws IOException {
    System.arraycopy(buffer, size, buffer, 0, filled - size);
    filled -= size;
    whole -= size;
    for (size = 0; size == 0 && !atEnd;) {
      int before = whole;
      readMore();
      if (atEnd) {
        size = whole = filled;
      } else if (whole != before) {
        int end = linesBack(whole, lastLines);
        if (firstLines == 0 || linesBack(end, firstLines - 1) != 0)
          size = end;
      }
    }
    firstLines = 0;
    return size != 0;
  }

  private void readMore() throws IOException {
    if (buffer.length - filled < READ_SIZE)
      buffer = Arrays.copyOf(buffer, Math.addExact(filled, Math.max(READ_SIZE, filled / 2)));
    int count = bytesRead == limit ? -1 : in.read(buffer, filled, (int) Math.min(READ_SIZE, limit - bytesRead));
    atEnd = count < 0;
    if (atEnd)
      return;
    bytesRead += count;
    int unseen = Math.max(whole, filled - 1);
    filled += count;
    // A last CR may be half of an ending.
    for (int at = buffer[filled - 1] == '\r' ? filled - 1 : filled; at > unseen; at--) {
      if (!isEnding(buffer[at - 1]))
        continue;
      whole = at;
      return;
    }
    if (buffer[filled - 1] != '\r')
      shortenLine();
  }

  /** Bounds the memory of a line that has not ended, and keeps what decides its fate. */
  private void shortenLine() {
    int text = whole;
    while (text < filled && buffer[text] == 0) text++;
    if (text > whole + 1) {
      // Log rotation leaves any number of NULs before a line. One stands for them all.
      System.arraycopy(buffer, text, buffer, whole + 1, filled - text);
      filled -= text - whole - 1;
    }
    filled = whole + Math.min(filled - whole, LONGEST_KEPT);
  }

  /** Where the last `count` of the lines before `end` start, or 0. */
  private int linesBack(int end, int count) {
    for (; count > 0 && end > 0; count--) {
      end -= end > 1 && buffer[end - 2] == '\r' && buffer[end - 1] == '\n' ? 2 : 1;
      while (end > 0 && !isEnding(buffer[end - 1])) end--;
    }
    return end;
  }

  private static boolean isEnding(byte b) {
    return b == '\n' || b == '\r';
  }
}
