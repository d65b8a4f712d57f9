package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** However a handle is misused, the JVM lives. */
@Timeout(120)
class LifetimeTest {
  private static LogParser newParser() {
    return LogParser.builder().layout("p:json").build();
  }

  @Test
  void useAfterCloseThrows() {
    LogParser parser = newParser();
    parser.close();
    parser.close();
    assertTrue(assertThrows(IllegalStateException.class, () -> parser.toJson("{}")).getMessage().contains("closed"));

    CardTotals cards = new CardTotals(2);
    cards.close();
    assertThrows(IllegalStateException.class, () -> Ranking.ofCards(cards));
    try (SpendingParser rows = SpendingParser.builder().card("0").amount("1").forFile("1,2".getBytes(UTF_8))) {
      assertThrows(
          IllegalStateException.class, () -> rows.add(ByteBuffer.allocate(1), true, true, cards, reject -> {}));
    }
  }

  @Test
  void aCallbackMayThrowButNotUseOrCloseItsHandle() {
    LogParser parser = newParser();
    Consumer<Consumer<Reject>> run =
        onReject -> parser.toJsonLines("x\ny".getBytes(UTF_8), 0, 3, new Output(), onReject);
    assertThrows(ArithmeticException.class, () -> run.accept(reject -> { throw new ArithmeticException(); }));
    assertThrows(IllegalStateException.class, () -> run.accept(reject -> parser.close()));
    assertThrows(IllegalStateException.class, () -> run.accept(reject -> parser.toJson("{}")));
    assertEquals("{}", parser.toJson("{ }"));

    CardTotals cards = new CardTotals(2);
    cards.add("1", 1, 1);
    assertThrows(IllegalStateException.class, () -> cards.forEach(cards::add));
  }

  @Test
  void closingWhileOtherThreadsCallGivesOnlyRightResultsOrExceptions() {
    for (int round = 0; round < 100; round++) {
      LogParser parser = newParser();
      String line = "{\"a\":\""
          + "x".repeat(round * 100) + "\"}";
      Runnable callUntilClosed = () -> {
        for (;;) {
          try {
            assertEquals(line, parser.toJson(line));
          } catch (IllegalStateException refused) {
            if (refused.getMessage().contains("is closed"))
              return;
          }
        }
      };
      CompletableFuture<?> calls = CompletableFuture.allOf(onOwnThread(callUntilClosed), onOwnThread(callUntilClosed));
      while (!closes(parser)) Thread.yield();
      calls.join();
    }
  }

  private static CompletableFuture<Void> onOwnThread(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  private static boolean closes(Handle handle) {
    try {
      handle.close();
      return true;
    } catch (IllegalStateException inUse) {
      return false;
    }
  }

  @Test
  void handlesThatAreNeverClosedAreFreedAndTheReaperThenEnds() throws InterruptedException {
    LogParser[] parsers = new LogParser[200];
    for (int i = 0; i < parsers.length; i++) parsers[i] = newParser();
    assertTrue(Allocation.liveCount() >= parsers.length);
    Arrays.fill(parsers, null);
    while (Allocation.liveCount() != 0
        || Thread.getAllStackTraces().keySet().stream().anyMatch(each -> each.getName().equals("logweld reaper"))) {
      System.gc();
      Thread.sleep(50);
    }
  }
}
