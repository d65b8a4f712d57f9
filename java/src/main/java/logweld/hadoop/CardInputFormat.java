package logweld.hadoop;

import java.util.List;
import logweld.SpendingParser;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Blocks of card rows, for CardMapper. Each file's first rows decide its separator, header and width. */
public class CardInputFormat extends FirstRowsInputFormat {
  /** For Hadoop. */
  public CardInputFormat() {}

  @Override
  List<String> givenOptions(Configuration conf) {
    return JobOptions.forCards(conf);
  }

  @Override
  List<String> decide(List<String> given, byte[] start) {
    try (SpendingParser parser = SpendingParser.builder().options(given).forFile(start)) {
      return parser.options();
    }
  }

  /** A last split could be too short to hold the footer. */
  @Override
  protected boolean isSplitable(JobContext job, Path file) {
    return super.isSplitable(job, file) && countOf("skip_footer", givenOptions(job.getConfiguration())) == 0;
  }

  @Override
  public RecordReader<Place, Text> createRecordReader(InputSplit split, TaskAttemptContext task) {
    List<String> options = ((Split) split).options();
    return new Reader(countOf("skip", options), countOf("skip_footer", options));
  }
}
