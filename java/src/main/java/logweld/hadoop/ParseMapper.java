package logweld.hadoop;

import java.io.IOException;
import java.util.List;
import logweld.LogParser;
import logweld.Output;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * From log lines to merged JSON, by the logweld.* properties. A value of one line gives a record of one, and a block of
 * lines a block. Bad lines are counted, and kept in _rejects under the job's output folder.
 */
public class ParseMapper extends Mapper<Object, Text, NullWritable, Text> {
  private static final Text BLANK = new Text("\n");

  private final Output out = new Output();
  private final Text json = new Text();
  private LogParser parser;
  private TaskLedger ledger;

  /** For Hadoop. */
  public ParseMapper() {}

  @Override
  protected void setup(Context task) throws IOException, InterruptedException {
    InputSplit split = task.getInputSplit();
    List<String> options = split instanceof FirstRowsInputFormat.Split ? ((FirstRowsInputFormat.Split) split).options()
                                                                       : JobOptions.forLogs(task.getConfiguration());
    parser = LogParser.builder().options(options).build();
    ledger = new TaskLedger(task);
  }

  @Override
  protected void map(Object place, Text value, Context task) throws IOException, InterruptedException {
    Text lines = value.getLength() == 0 ? BLANK : value;
    ledger.add(parser.toJsonLines(lines.getBytes(), 0, lines.getLength(), out, ledger));
    if (out.length() == 0)
      return;
    // The output format ends the last line.
    json.set(out.bytes(), 0, out.length() - 1);
    task.write(NullWritable.get(), json);
  }

  @Override
  protected void cleanup(Context task) throws IOException, InterruptedException {
    parser.close();
    ledger.close();
  }
}
