import logweld.hadoop.ParseMapper;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

/** A user's own job, with TextInputFormat and our mapper. */
public final class OwnJob {
  private OwnJob() {}

  public static void main(String[] arguments) throws Exception {
    GenericOptionsParser parsed = new GenericOptionsParser(arguments);
    Job job = Job.getInstance(parsed.getConfiguration());
    job.setMapperClass(ParseMapper.class);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(parsed.getRemainingArgs()[0]));
    FileOutputFormat.setOutputPath(job, new Path(parsed.getRemainingArgs()[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
