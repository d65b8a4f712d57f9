package logweld.hadoop;

import java.io.IOException;
import java.nio.ByteBuffer;
import logweld.CardTotals;
import logweld.Counters;
import logweld.SpendingParser;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** From CardInputFormat's blocks to each card's total. Bad rows are counted and kept, as by ParseMapper. */
public class CardMapper extends Mapper<LineBlockInputFormat.Place, Text, Text, CardSum> {
  /** The totals are handed over after this many rows, which bounds their memory. */
  private static final long MOST_ROWS = 1_000_000;

  private SpendingParser parser;
  private CardTotals totals;
  private TaskLedger ledger;
  private long rows;

  /** For Hadoop. */
  public CardMapper() {}

  @Override
  protected void setup(Context task) throws IOException, InterruptedException {
    parser = SpendingParser.builder().options(((FirstRowsInputFormat.Split) task.getInputSplit()).options()).build();
    totals = new CardTotals(parser.scale());
    ledger = new TaskLedger(task);
  }

  @Override
  protected void map(LineBlockInputFormat.Place place, Text block, Context task)
      throws IOException, InterruptedException {
    if (rows >= MOST_ROWS) {
      handOver(task);
      totals = new CardTotals(parser.scale());
    }
    ByteBuffer text = ByteBuffer.wrap(block.getBytes(), 0, block.getLength());
    Counters counts = parser.add(text, place.startsFile, place.endsFile, totals, ledger);
    ledger.add(counts);
    rows += counts.parsed();
  }

  @Override
  protected void cleanup(Context task) throws IOException, InterruptedException {
    handOver(task);
    parser.close();
    ledger.close();
  }

  private void handOver(Context task) {
    Text key = new Text();
    totals.forEach((card, total, count) -> {
      key.set(card);
      try {
        task.write(key, new CardSum(total, count, ""));
      } catch (IOException | InterruptedException error) {
        throw new IllegalStateException(error);
      }
    });
    totals.close();
    rows = 0;
  }
}
