package logweld.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Against String.lines, with reads that stop anywhere. */
class LineBlocksTest {
  private final Random random = new Random(1);

  private String randomText() {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(40); left > 0; left--) text.append("aab\r\n".charAt(random.nextInt(5)));
    return text.toString();
  }

  private InputStream trickle(String text, int from) {
    return new ByteArrayInputStream(text.getBytes(ISO_8859_1), from, text.length()) {
      @Override
      public synchronized int read(byte[] out, int offset, int length) {
        return super.read(out, offset, Math.min(length, 1 + random.nextInt(5)));
      }
    };
  }

  private static List<String> all(LineBlocks blocks) throws IOException {
    List<String> texts = new ArrayList<>();
    while (blocks.next()) texts.add(new String(blocks.bytes(), 0, blocks.size(), ISO_8859_1));
    return texts;
  }

  private static List<String> linesOf(List<String> blocks) {
    return blocks.stream().flatMap(String::lines).toList();
  }

  @Test
  void blocksHoldWholeLinesAndTheEndsThatWereAskedFor() throws IOException {
    for (int round = 0; round < 20_000; round++) {
      String text = randomText();
      int first = random.nextInt(4);
      int last = random.nextInt(4);
      List<String> blocks = all(new LineBlocks(trickle(text, 0), Long.MAX_VALUE, first, last));
      assertEquals(text.lines().toList(), linesOf(blocks));
      if (blocks.size() < 2)
        continue;
      assertTrue(blocks.get(0).lines().count() >= first);
      assertTrue(blocks.get(blocks.size() - 1).lines().count() >= last);
    }
  }

  @Test
  void twoSplitsHaveEachLineOnceWhereverTheyMeet() throws IOException {
    for (int round = 0; round < 2000; round++) {
      String text = randomText();
      for (int cut = 1; cut < text.length(); cut++) {
        int boundary = cut + (int) LineBlocks.skipLine(trickle(text, cut));
        List<String> blocks = all(new LineBlocks(trickle(text, 0), boundary, 0, 0));
        blocks.addAll(all(new LineBlocks(trickle(text, boundary), Long.MAX_VALUE, 0, 0)));
        assertEquals(text.lines().toList(), linesOf(blocks));
      }
    }
  }

  private static InputStream repeated(char c, long count, String end) {
    InputStream run = new InputStream() {
      private long left = count;

      @Override
      public int read() {
        return left-- > 0 ? c : -1;
      }

      @Override
      public int read(byte[] out, int offset, int length) {
        int size = (int) Math.min(length, left);
        Arrays.fill(out, offset, offset + size, (byte) c);
        left -= size;
        return size == 0 ? -1 : size;
      }
    };
    return new SequenceInputStream(run, new ByteArrayInputStream(end.getBytes(ISO_8859_1)));
  }

  @Test
  void anEndlessLineIsCutShortAndNulsBeforeALineAreDropped() throws IOException {
    List<String> lines = linesOf(all(new LineBlocks(repeated('x', 3L << 30, "\r\nnext"), Long.MAX_VALUE, 0, 0)));
    assertEquals(List.of(LineBlocks.LONGEST_KEPT, 4), lines.stream().map(String::length).toList());
    assertEquals(List.of("\0good\n"), all(new LineBlocks(repeated('\0', 200 << 20, "good\n"), Long.MAX_VALUE, 0, 0)));
  }
}
