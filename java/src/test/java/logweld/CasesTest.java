package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The behaviour cases in tests/cases. */
class CasesTest {
  @TestFactory
  Stream<DynamicTest> records() throws IOException {
    return each("records", 62, CasesTest::checkLines);
  }

  @TestFactory
  Stream<DynamicTest> times() throws IOException {
    return each("time", 55, CasesTest::checkLines);
  }

  /** Hadoop unpacks files itself. */
  @TestFactory
  Stream<DynamicTest> repairs() throws IOException {
    return each("repair", 48, CasesTest::checkLines).filter(test -> !test.getDisplayName().contains("gzip"));
  }

  @TestFactory
  Stream<DynamicTest> splits() throws IOException {
    return each("split", 34, CasesTest::checkSplit);
  }

  @TestFactory
  Stream<DynamicTest> cards() throws IOException {
    return each("cards", 60, CasesTest::checkRanking);
  }

  private static Stream<DynamicTest> each(String file, int count, Consumer<JsonNode> check) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(System.getProperty("cases"), file + ".jsonl"))) {
      JsonNode one = new ObjectMapper().readTree(line);
      tests.add(DynamicTest.dynamicTest(one.get("name").asText(), () -> {
        if (!one.has("error")) {
          check.accept(one);
          return;
        }
        RuntimeException error = assertThrows(RuntimeException.class, () -> check.accept(one));
        assertTrue(List.of(IllegalArgumentException.class, LogweldException.class).contains(error.getClass()));
      }));
    }
    assertEquals(count, tests.size());
    return tests.stream();
  }

  private static List<String> options(JsonNode one) {
    List<String> pairs = new ArrayList<>();
    for (var option : one.get("options").properties()) {
      if (!List.of("max_rejects", "top").contains(option.getKey()))
        pairs.addAll(List.of(option.getKey(), option.getValue().asText()));
    }
    return pairs;
  }

  private static byte[] inputOf(JsonNode one) {
    return one.has("input") ? one.get("input").asText().getBytes(UTF_8)
                            : HexFormat.of().parseHex(one.get("input_hex").asText());
  }

  private static ByteBuffer direct(byte[] bytes) {
    return ByteBuffer.allocateDirect(bytes.length + 2).put((byte) 0).put(bytes).flip().position(1);
  }

  private static void expect(JsonNode one, String output, List<String> rejects) {
    assertEquals(one.get("output").asText(), output);
    assertEquals(one.get("rejects")
                     .valueStream()
                     .map(each -> each.path("line").asLong() + " " + each.get("reason").asText())
                     .toList(),
        rejects);
  }

  private static void expectStats(JsonNode one, Counters counts) {
    for (var count : one.path("stats").properties())
      assertEquals(count.getValue().asLong(), counts.toMap().get(count.getKey()));
  }

  private static void checkLines(JsonNode one) {
    byte[] input = inputOf(one);
    try (LogParser parser = LogParser.builder().options(options(one)).forFile(input)) {
      Output out = new Output();
      for (ByteBuffer lines : List.of(ByteBuffer.wrap(input), direct(input))) {
        List<String> rejects = new ArrayList<>();
        expectStats(one, parser.toJsonLines(lines, out, reject -> rejects.add(reject.line() + " " + reject.reason())));
        expect(one, out.toString(), rejects);
      }

      if (parser.decodes())
        assertThrows(IllegalArgumentException.class, () -> parser.toJson("v|{}"));
      if (!one.has("input"))
        return;

      StringBuilder output = new StringBuilder();
      List<String> rejects = new ArrayList<>();
      int number = 0;
      for (String line : one.get("input").asText().lines().toList()) {
        number++;
        if (parser.toJson(direct(line.getBytes(UTF_8)), out)) {
          assertEquals(out.toString(), parser.toJson(line));
          output.append(out).append('\n');
        } else {
          assertEquals(
              out.reject().toString(), assertThrows(RejectException.class, () -> parser.toJson(line)).getMessage());
          if (!out.reject().reason().equals("blank"))
            rejects.add(number + " " + out.reject().reason());
        }
      }
      expect(one, output.toString(), rejects);
    }
  }

  private static void checkSplit(JsonNode one) {
    String line = one.get("input").asText();
    try (Splitter splitter = Splitter.builder().options(options(one)).build()) {
      if (one.has("reason")) {
        assertEquals(one.get("reason").asText(),
            assertThrows(RejectException.class, () -> splitter.split(line)).reject().reason());
      } else {
        assertEquals(one.get("fields").valueStream().map(JsonNode::asText).toList(), splitter.split(line));
      }
    }
  }

  /** A driver decides, a worker adds up, and the totals travel as plain data. */
  private static void checkRanking(JsonNode one) {
    byte[] input = inputOf(one);
    try (SpendingParser driver = SpendingParser.builder().options(options(one)).forFile(input);
        SpendingParser worker = SpendingParser.builder().options(driver.options()).build();
        CardTotals part = new CardTotals(driver.scale()); CardTotals cards = new CardTotals(driver.scale());
        CardTotals unknown = new CardTotals(driver.scale()); Ranking ranking = new Ranking(driver.scale());
        CustomerTable table = CustomerTable.builder().build(one.get("customers").asText().getBytes(UTF_8))) {
      List<String> rejects = new ArrayList<>();
      Counters[] counts = {
          worker.add(direct(input), true, true, part, reject -> rejects.add(reject.line() + " " + reject.reason()))};
      part.forEach(cards::add);
      ranking.add(cards, table, unknown);
      unknown.forEach((card, total, rows) -> {
        rejects.add("0 unknown_card");
        counts[0] = counts[0].plus(Counters.of(name
            -> name.equals("rejected")  ? rows
                : name.equals("parsed") ? -rows
                                        : 0));
      });
      StringBuilder output = new StringBuilder();
      ranking.top(one.get("options").path("top").asLong(Long.MAX_VALUE),
          (customer, total) -> output.append(customer + "\t" + total.toPlainString() + "\n"));
      expect(one, output.toString(), rejects);
      expectStats(one, counts[0]);
    }
  }
}
