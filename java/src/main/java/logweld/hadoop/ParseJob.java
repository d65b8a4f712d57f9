package logweld.hadoop;

import java.io.IOException;
import java.time.ZoneId;
import logweld.LogParser;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ToolRunner;

/** A map-only job from log lines to merged JSON. The zone is the driver's, unless logweld.zone names one. */
public final class ParseJob extends LogweldTool {
  /** For ToolRunner. */
  public ParseJob() {}

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new ParseJob(), arguments));
  }

  @Override
  int run(Job job, JobOutput output) throws IOException, InterruptedException, ClassNotFoundException {
    Configuration conf = job.getConfiguration();
    if ("local".equalsIgnoreCase(conf.get(JobOptions.PREFIX + "zone", "local"))) {
      conf.set(JobOptions.PREFIX + "zone", ZoneId.systemDefault().getId());
      say("times are read in the driver's zone, " + ZoneId.systemDefault() + "; -D logweld.zone names another");
    }
    LogParser.builder().options(JobOptions.forLogs(conf)).build().close(); // A bad option fails here, not in each task.

    boolean hasSeparator = JobOptions.get(conf, "separator") != null;
    job.setInputFormatClass(hasSeparator ? LineBlockInputFormat.class : LogInputFormat.class);
    useMapper(job, ParseMapper.class);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(Text.class);
    FileOutputFormat.setOutputPath(job, output.draft());
    if (!isWithin(JobOptions.get(conf, "max_rejects"), complete(job), output))
      return TOO_MANY_REJECTS;
    output.publish();
    return SUCCESS;
  }
}
