package logweld.hadoop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import logweld.Counters;
import logweld.Reject;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** One attempt's counters and rejects. Hadoop keeps those of the attempt that succeeds, and no others. */
final class TaskLedger implements Consumer<Reject> {
  static final String COUNTERS = "logweld";
  static final String REASONS = "logweld rejects";

  private final MapContext<?, ?, ?, ?> task;
  private final String source;
  private final long split;
  private Counters counts = Counters.of(name -> 0);
  private RejectFile file;

  TaskLedger(MapContext<?, ?, ?, ?> task) {
    this.task = task;
    FileSplit input = task.getInputSplit() instanceof FileSplit ? (FileSplit) task.getInputSplit() : null;
    source = input == null ? null : input.getPath().toString();
    split = input == null ? 0 : input.getStart();
  }

  /** A buffer's rejects come before its counters. */
  @Override
  public void accept(Reject reject) {
    task.getCounter(REASONS, reject.reason()).increment(1);
    if (file == null)
      file = open();
    file.add(source, split, counts.lines() + reject.line(), reject);
  }

  void add(Counters more) {
    counts = counts.plus(more);
  }

  void close() throws IOException {
    counts.toMap().forEach((name, count) -> task.getCounter(COUNTERS, name).increment(count));
    if (file != null)
      file.close();
  }

  private RejectFile open() {
    try {
      return new RejectFile(task.getConfiguration(), FileOutputFormat.getWorkOutputPath(task),
          FileOutputFormat.getUniqueFile(task, "part", ""));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    } catch (InterruptedException error) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(error);
    }
  }
}
