package logweld.hadoop;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logweld.SpendingParser;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** The driver reads each file's first rows, which later splits never see, and the splits carry what they decide. */
public abstract class FirstRowsInputFormat extends LineBlockInputFormat {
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

  FirstRowsInputFormat() {}

  abstract List<String> givenOptions(Configuration conf);

  /** The options for the file that begins with `start`. */
  abstract List<String> decide(List<String> given, byte[] start);

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    List<String> given = givenOptions(job.getConfiguration());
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
          options = decideFor(next.getPath(), given, Arrays.copyOf(start.bytes(), start.size()));
          firstRows = countOf("skip", options) == 0 ? 0 : start.bytesRead();
        }
      } else if (next.getStart() < firstRows) {
        // The lines to skip are among those, and the first split must have them all.
        next = (FileSplit) splits.remove(splits.size() - 1);
      }
      splits.add(new Split(next, end, options));
    }
    return splits;
  }

  private List<String> decideFor(Path file, List<String> given, byte[] start) {
    try {
      return decide(given, start);
    } catch (IllegalArgumentException error) {
      throw new IllegalArgumentException(file + ": " + error.getMessage(), error);
    }
  }

  static int countOf(String name, List<String> options) {
    for (int i = 0; i < options.size(); i += 2) {
      if (options.get(i).equals(name))
        return Integer.parseInt(options.get(i + 1));
    }
    return 0;
  }
}
