import java.io.IOException;
import logweld.hadoop.CardMapper;

/** The first task's first attempt fails, after it has handed over all its totals, counters and rejects. */
public final class FailingOnceMapper extends CardMapper {
  public FailingOnceMapper() {}

  @Override
  protected void cleanup(Context task) throws IOException, InterruptedException {
    super.cleanup(task);
    if (task.getTaskAttemptID().getId() == 0 && task.getTaskAttemptID().getTaskID().getId() == 0) {
      throw new IOException("this attempt fails on purpose");
    }
  }
}
