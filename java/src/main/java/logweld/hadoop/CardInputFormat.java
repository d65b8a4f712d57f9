package logweld.hadoop;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logweld.SpendingParser;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Blocks of card rows, for CardMapper. The driver reads each file's first rows, and its splits carry what they decide.
 */
public class CardInputFormat extends LineBlockInputFormat {
  /** A split, with the options for its file. */
  public static final class Split extends FileSplit {
    private List<String> options;

    /** For Hadoop. */
    public Split() {}

    Split(FileSplit first, long end, List<String> options) throws IOException {
      super(first.getPath(), first.getStart(), end - first.getStart(), first.getLocations());
      this.options = options;
    }

    List<String> options() {
      return options;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      super.write(out);
      WritableUtils.writeStringArray(out, options.toArray(new String[0]));
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      super.readFields(in);
      options = Arrays.asList(WritableUtils.readStringArray(in));
    }
  }

  /** For Hadoop. */
  public CardInputFormat() {}

  /** A last split could be too short to hold the footer. */
  @Override
  protected boolean isSplitable(JobContext job, Path file) {
    return super.isSplitable(job, file) && countOf("skip_footer", JobOptions.forCards(job.getConfiguration())) == 0;
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    List<String> given = JobOptions.forCards(job.getConfiguration());
    int wanted = countOf("skip", given) + SpendingParser.FIRST_LINES + countOf("skip_footer", given);
    List<InputSplit> splits = new ArrayList<>();
    List<String> options = null;
    long firstRows = 0;
    for (InputSplit each : super.getSplits(job)) {
      FileSplit next = (FileSplit) each;
      long end = next.getStart() + next.getLength();
      if (next.getStart() == 0) {
        try (InputStream in = open(job.getConfiguration(), next.getPath())) {
          LineBlocks start = new LineBlocks(in, Long.MAX_VALUE, wanted, 0);
          start.next();
          options = decide(given, start, next.getPath());
          firstRows = start.bytesRead();
        }
      } else if (next.getStart() < firstRows) {
        // The lines to skip are among those, and the first split must have them all.
        next = (FileSplit) splits.remove(splits.size() - 1);
      }
      splits.add(new Split(next, end, options));
    }
    return splits;
  }

  @Override
  public RecordReader<Place, Text> createRecordReader(InputSplit split, TaskAttemptContext task) {
    List<String> options = ((Split) split).options();
    return new Reader(countOf("skip", options), countOf("skip_footer", options));
  }

  private static List<String> decide(List<String> given, LineBlocks start, Path file) {
    try (SpendingParser parser =
             SpendingParser.builder().options(given).forFile(Arrays.copyOf(start.bytes(), start.size()))) {
      return parser.options();
    } catch (IllegalArgumentException error) {
      throw new IllegalArgumentException(file + ": " + error.getMessage(), error);
    }
  }

  private static int countOf(String name, List<String> options) {
    for (int i = 0; i < options.size(); i += 2) {
      if (options.get(i).equals(name))
        return Integer.parseInt(options.get(i + 1));
    }
    return 0;
  }
}
