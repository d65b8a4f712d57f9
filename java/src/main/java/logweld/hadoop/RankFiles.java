package logweld.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Map;
import logweld.CardTotals;
import logweld.CustomerTable;
import logweld.Ranking;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;

/** The driver's part of a ranking: from the reducers' files of cards to the output's file of customers. */
final class RankFiles {
  private final Configuration conf;
  private final FileSystem files;
  private final Path draft;
  private final Path secret;
  private final Path cards;

  RankFiles(Configuration conf, Path draft) throws IOException {
    this.conf = conf;
    this.draft = draft;
    files = draft.getFileSystem(conf);
    secret = new Path(draft, "_cards");
    cards = new Path(secret, "sums");
  }

  /** The job's output folder. It holds card numbers, so only its owner can enter it, and it does not stay. */
  Path forJob() throws IOException {
    files.mkdirs(draft);
    FileSystem.mkdirs(files, secret, new FsPermission("700"));
    return cards;
  }

  /** With neither `table` nor HBase the cards themselves are ranked. Unknown cards are kept, and moved in `counts`. */
  Ranking gather(int scale, CustomerTable table, boolean hasHBase, Map<String, Long> counts) throws IOException {
    Path rejects = new Path(cards, RejectFile.FOLDER);
    if (files.exists(rejects) && !files.rename(rejects, new Path(draft, RejectFile.FOLDER))) {
      throw new IOException("cannot move " + rejects);
    }
    Ranking ranking = new Ranking(scale);
    try (CardTotals unnamed = new CardTotals(scale); CardTotals unknown = new CardTotals(scale)) {
      read(ranking, hasHBase ? unknown : unnamed);
      files.delete(secret, true);
      if (table == null && !hasHBase) {
        ranking.close();
        return Ranking.ofCards(unnamed);
      }
      if (table != null)
        ranking.add(unnamed, table, unknown);
      reject(unknown, counts);
    }
    return ranking;
  }

  private void read(Ranking named, CardTotals others) throws IOException {
    Text card = new Text();
    CardSum sum = new CardSum();
    for (FileStatus part : files.listStatus(cards, path -> path.getName().startsWith("part-"))) {
      try (SequenceFile.Reader reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(part.getPath()))) {
        while (reader.next(card, sum)) {
          if (sum.customer().isEmpty())
            others.add(card.toString(), sum.total(), sum.rows());
          else
            named.add(sum.customer(), sum.total());
        }
      }
    }
  }

  private void reject(CardTotals unknown, Map<String, Long> counts) throws IOException {
    unknown.forEach((card, total, rows) -> {
      counts.merge("parsed", -rows, Long::sum);
      counts.merge("rejected", rows, Long::sum);
      counts.merge("unknown_card", rows, Long::sum);
    });
    if (!counts.containsKey("unknown_card"))
      return;
    if (counts.get("parsed") == 0)
      LogweldTool.say("no card has a customer; check `card`, which counts from 0");
    try (RejectFile file = new RejectFile(conf, draft, "unknown-cards")) {
      unknown.forEach((card, total, rows) -> file.addUnknown(card, rows, BigDecimal.valueOf(total, unknown.scale())));
    }
  }

  /** As the command prints it. */
  void write(Ranking ranking, long top) throws IOException {
    try (Writer out = new BufferedWriter(new OutputStreamWriter(files.create(new Path(draft, "ranking.tsv")), UTF_8))) {
      ranking.top(top, (customer, total) -> {
        try {
          out.write(customer + "\t" + total.toPlainString() + "\n");
        } catch (IOException error) {
          throw new UncheckedIOException(error);
        }
      });
    }
    files.create(new Path(draft, "_SUCCESS")).close();
  }
}
