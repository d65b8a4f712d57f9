package bench;

import com.alibaba.fastjson.JSON;
import com.alibaba.fastjson.JSONObject;
import java.io.IOException;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

/** The usual hand-written job: String.split, SimpleDateFormat in the JVM's zone, and fastjson 1.2.4. */
public final class OldJob {
  /** It makes its date format and its Text once, which such jobs often do not. */
  public static final class Merge extends Mapper<LongWritable, Text, NullWritable, Text> {
    private final SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd HH:mm:ss.SSS");
    private final Text json = new Text();

    public Merge() {}

    @Override
    protected void map(LongWritable place, Text line, Context task) throws IOException, InterruptedException {
      String[] fields = line.toString().split("\u1111");
      JSONObject merged = new JSONObject();
      try {
        merged.put("time_log", format.parse(fields[0]).getTime());
      } catch (ParseException error) {
        throw new IOException(error);
      }
      merged.put("active_name", fields[1]);
      merged.putAll(JSON.parseObject(fields[2]));
      json.set(merged.toJSONString());
      task.write(NullWritable.get(), json);
    }
  }

  private OldJob() {}

  public static void main(String[] arguments) throws Exception {
    GenericOptionsParser parsed = new GenericOptionsParser(arguments);
    Job job = Job.getInstance(parsed.getConfiguration());
    job.setMapperClass(Merge.class);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(parsed.getRemainingArgs()[0]));
    FileOutputFormat.setOutputPath(job, new Path(parsed.getRemainingArgs()[1]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
