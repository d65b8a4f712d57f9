package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Java's kinds of text, going in and coming out. */
class CallsTest {
  private static final String LINE = "2018-05-29 17:03:20.586\u1111pageview\u1111{\"user_id\":\"0921\"}";
  private static final String JSON = "{\"time_log\":1527584600586,\"active_name\":\"pageview\",\"user_id\":\"0921\"}";

  private final LogParser parser = LogParser.builder().zone("Asia/Shanghai").build();
  private final Splitter splitter = Splitter.builder().separator("|").escape('\\').build();
  private final TimeParser times = TimeParser.builder().zone("+08:00").build();
  private final JsonMerger merger = JsonMerger.builder().onConflict("header").build();
  private final CardExtractor cards = CardExtractor.builder().separator("|").card(1).build();
  private final Output out = new Output();

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  /** Each holds just `text`, amid other bytes. */
  private static List<ByteBuffer> buffers(String text) {
    byte[] padded = utf8("xx" + text + "x");
    ByteBuffer heap = ByteBuffer.wrap(padded, 1, padded.length - 2).slice().position(1);
    ByteBuffer direct =
        ByteBuffer.allocateDirect(padded.length).put(padded).position(1).limit(padded.length - 1).slice().position(1);
    return List.of(heap, heap.asReadOnlyBuffer(), direct, direct.asReadOnlyBuffer());
  }

  @Test
  void eachClassTakesStrings() {
    assertEquals(JSON, parser.toJson(LINE));
    assertEquals(List.of("a", "b|c", ""), splitter.split(" a |b\\|c|"));
    assertEquals(1527584600586L, times.parse("2018-05-29 17:03:20.586"));
    assertEquals("{\"a\":1,\"b\":2}", merger.merge("{\"a\":1}", "{\"a\":0,\"b\":2}"));
    assertEquals("41111111", cards.extract("a|4111 1111"));
  }

  @Test
  void eachClassTakesEveryKindOfBuffer() {
    for (int kind = 0; kind < 4; kind++) {
      ByteBuffer line = buffers(LINE).get(kind);
      assertTrue(parser.toJson(line, out));
      assertEquals(JSON, out.toString());
      assertEquals(1, line.position());
      assertTrue(splitter.split(buffers("ab|c").get(kind), out));
      assertEquals(
          List.of("abc", 2, 2, 3), List.of(out.toString(), out.fieldCount(), out.fieldStart(1), out.fieldEnd(1)));
      assertTrue(times.parse(buffers("1970-01-01 07:59:59").get(kind), out));
      assertEquals(-1000, out.millis());
      assertTrue(merger.merge(buffers("{\"a\":1}").get(kind), buffers("{\"b\":2}").get(3 - kind), out));
      assertEquals("{\"a\":1,\"b\":2}", out.toString());
      assertTrue(cards.extract(buffers("a|1-2").get(kind), out));
      assertEquals("12", out.toString());
    }
  }

  @Test
  void emojiAndNulSurvive() {
    assertEquals(List.of("a\0😀", "b"), splitter.split("a\0😀|b"));
    assertEquals("{\"e\":\"a\\u0000😀\"}", LogParser.builder().layout("e").build().toJson("a\0😀"));
    assertEquals(List.of("a", "b"), Splitter.builder().separator("\0😀").build().split("a\0😀b"));
    assertTrue(assertThrows(RejectException.class, () -> times.parse("😀")).getMessage().contains("😀"));
  }

  @Test
  void textThatIsNotUnicodeIsAReject() {
    for (String half : List.of("é\ud83d", "é\ude00\ud83d", "é\ud83dx")) {
      Reject reject = assertThrows(RejectException.class, () -> splitter.split(half)).reject();
      assertEquals(List.of("bad_encoding", 2L), List.of(reject.reason(), reject.offset()));
    }
    assertFalse(parser.toJson(new byte[] {'a', -1}, 0, 2, out));
    assertEquals("bad_encoding", out.reject().reason());
  }

  @Test
  void aCallReplacesAllThatTheOutputHeld() {
    splitter.split(utf8("a|b"), 0, 3, out);
    assertFalse(times.parse(utf8("x"), 0, 1, out));
    assertEquals(List.of(0, 0, "bad_time"), List.of(out.length(), out.fieldCount(), out.reject().reason()));
    assertThrows(IndexOutOfBoundsException.class, () -> out.fieldStart(0));
    assertTrue(cards.extract(utf8("a|1"), 0, 3, out));
    assertNull(out.reject());
  }

  @Test
  void theOutputGrows() {
    String line = "ab|".repeat(100_000);
    assertEquals(List.of(line.split("\\|", -1)), splitter.split(line));
    byte[] lines = utf8((LINE + "\nbad\n").repeat(20_000));
    List<Reject> rejects = new ArrayList<>();
    assertEquals(40_000, parser.toJsonLines(lines, 0, lines.length, out, rejects::add).lines());
    assertEquals((JSON + "\n").repeat(20_000), out.toString());
    assertEquals(40_000, rejects.get(19_999).line());
    assertArrayEquals(utf8("bad"), rejects.get(19_999).text());
  }

  @Test
  void aRangeOutsideItsArrayIsRefused() {
    byte[] four = new byte[4];
    for (int[] range : new int[][] {{-1, 1}, {0, -1}, {0, 5}, {5, 0}, {2, Integer.MAX_VALUE}, {Integer.MAX_VALUE, 2}}) {
      assertThrows(IndexOutOfBoundsException.class, () -> parser.toJson(four, range[0], range[1], out));
      assertThrows(
          IndexOutOfBoundsException.class, () -> parser.toJsonLines(four, range[0], range[1], out, reject -> {}));
      assertThrows(IndexOutOfBoundsException.class, () -> merger.merge(four, 0, 4, four, range[0], range[1], out));
    }
    assertThrows(NullPointerException.class, () -> parser.toJson(null, 0, 0, out));
    assertThrows(NullPointerException.class, () -> parser.toJson(four, 0, 0, null));
    assertThrows(NullPointerException.class, () -> parser.toJsonLines(four, 0, 4, out, null));
    assertFalse(parser.toJson(ByteBuffer.allocateDirect(0), out));
  }

  @Test
  void aGoodLineAllocatesNothing() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    byte[] line = utf8(LINE);
    byte[] row = utf8("a|1");
    byte[] object = utf8("{}");
    long allocated = 0;
    for (int round = 0; round < 2; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 2000; i++) {
        assertTrue(parser.toJson(line, 0, line.length, out) && times.parse(line, 0, 23, out)
            && splitter.split(row, 0, 3, out) && cards.extract(row, 0, 3, out)
            && merger.merge(object, 0, 2, object, 0, 2, out));
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertTrue(allocated < 2000, allocated + " bytes");
  }

  @Test
  void aTypedSeparatorIsLiteralAndANamedOneIsSpelled() {
    assertEquals(List.of("a", "b\tc"), Splitter.builder().separator("\\t").build().split("a\\tb\tc"));
    assertEquals(List.of("a\\tb", "c"), Splitter.builder().option("separator", "\\t").build().split("a\\tb\tc"));
    assertEquals("3", CardExtractor.builder().separator(",").card(2).quote(null).build().extract("\"a,b\",3"));
  }

  @Test
  void aBadOptionIsNamed() {
    assertTrue(assertThrows(IllegalArgumentException.class, () -> LogParser.builder().build())
            .getMessage()
            .startsWith("`zone`"));
    assertThrows(IllegalArgumentException.class, () -> LogParser.builder().zone("UTC\0x"));
    assertThrows(IllegalArgumentException.class, () -> new CardTotals(-1));
    assertThrows(IllegalArgumentException.class, () -> new RowKeys("sha"));
  }

  @Test
  void rowKeysAndLimitsAreTheCores() {
    assertEquals("Bd-4111111111111111", new String(new RowKeys("hash").of("4111111111111111"), UTF_8));
    Counters counts = Counters.of(name -> name.equals("rejected") ? 101 : 1000);
    assertEquals(Optional.of("`max_rejects` allows 100"), counts.breach(null));
    assertEquals(Optional.empty(), counts.breach("10.1%"));
    assertThrows(IllegalArgumentException.class, () -> counts.breach("many"));
    assertThrows(IllegalArgumentException.class, () -> counts.breach("1\0"));
  }
}
