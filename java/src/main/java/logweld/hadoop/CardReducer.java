package logweld.hadoop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import logweld.CardTotals;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up each card's sums and, if logweld.hbase_table is set, looks up the customers, a batch of cards at a time. */
public class CardReducer extends Reducer<Text, CardSum, Text, CardSum> {
  private static final int BATCH_SIZE = 1000;

  /** For Hadoop. */
  public CardReducer() {}

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    boolean hasHBase = JobOptions.hasHBase(task.getConfiguration());
    try (HBaseCustomers hbase = hasHBase ? new HBaseCustomers(task.getConfiguration()) : null) {
      for (boolean more = true; more;) {
        try (CardTotals batch = new CardTotals(0)) {
          for (int size = 0; size < BATCH_SIZE && (more = task.nextKey()); size++) {
            String card = task.getCurrentKey().toString();
            for (CardSum sum : task.getValues()) batch.add(card, sum.total(), sum.rows());
          }
          write(batch, hbase, task);
        }
      }
    }
  }

  private void write(CardTotals batch, HBaseCustomers hbase, Context task) throws IOException, InterruptedException {
    List<String> cards = new ArrayList<>();
    List<CardSum> sums = new ArrayList<>();
    batch.forEach((card, total, rows) -> {
      cards.add(card);
      sums.add(new CardSum(total, rows, ""));
    });
    List<String> customers = hbase != null ? hbase.find(cards) : Collections.nCopies(cards.size(), "");
    for (int i = 0; i < cards.size(); i++) {
      task.write(new Text(cards.get(i)), new CardSum(sums.get(i).total(), sums.get(i).rows(), customers.get(i)));
    }
  }
}
