package logweld.hadoop;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import logweld.CustomerTable;
import logweld.Ranking;
import logweld.RedisRanking;
import logweld.SpendingParser;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.util.ToolRunner;

/**
 * From card rows to a ranking of customers. No task talks to Redis: the driver commits, after the job has succeeded.
 */
public final class RankJob extends LogweldTool {
  /** For ToolRunner. */
  public RankJob() {}

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new RankJob(), arguments));
  }

  @Override
  int run(Job job, JobOutput output) throws IOException, InterruptedException, ClassNotFoundException {
    // What can fail at once does so before a row is read.
    Configuration conf = job.getConfiguration();
    List<String> redisOptions = JobOptions.takeForRedis(conf);
    checkCombination(conf, !redisOptions.isEmpty());
    int scale = scaleOf(conf);
    long top = JobOptions.count(conf, "top", Long.MAX_VALUE);
    String batch = conf.get(JobOptions.PREFIX + "batch", "");
    try (RedisRanking redis = redisOptions.isEmpty() ? null : RedisRanking.builder().options(redisOptions).build();
        CustomerTable table = readCustomers(conf, output)) {
      if (redis != null)
        redis.check(scale, batch);
      boolean hasHBase = JobOptions.hasHBase(conf);
      if (hasHBase)
        HBaseCustomers.prepare(job);

      RankFiles files = new RankFiles(conf, output.draft());
      Map<String, Long> counts = complete(configured(job, files.forJob()));
      try (Ranking ranking = files.gather(scale, table, hasHBase, counts)) {
        files.write(ranking, top);
        if (!isWithin(conf.get(JobOptions.PREFIX + "max_rejects", redis != null ? "0" : null), counts, output)) {
          if (redis != null)
            say("nothing was committed to Redis");
          return TOO_MANY_REJECTS;
        }
        if (redis != null) {
          say(redis.commit(ranking, batch) ? "committed the batch"
                                           : "the batch was already committed with these totals, and counts once");
        }
      }
    }
    output.publish();
    return SUCCESS;
  }

  /** An option that was ignored would seem to have been used. */
  private static void checkCombination(Configuration conf, boolean hasRedis) {
    boolean hasFile = JobOptions.get(conf, "customers") != null;
    boolean hasHBase = JobOptions.hasHBase(conf);
    require(!hasFile || !hasHBase, "`customers` and `hbase_table` cannot both be given");
    require(hasHBase || conf.getPropsWithPrefix(JobOptions.PREFIX + "hbase_").isEmpty(),
        "`hbase_table`: is needed with HBase's other options");
    require(hasRedis || JobOptions.get(conf, "batch") == null, "`redis`: is needed with `batch`");
    require(!hasRedis || hasFile || hasHBase,
        "`redis` needs `customers` or `hbase_table`, since card numbers are never stored");
  }

  private static void require(boolean holds, String message) {
    if (!holds)
      throw new IllegalArgumentException(message);
  }

  private static int scaleOf(Configuration conf) {
    try (SpendingParser parser = SpendingParser.builder().options(JobOptions.forCards(conf)).forFile(new byte[0])) {
      return parser.scale();
    }
  }

  private static CustomerTable readCustomers(Configuration conf, JobOutput output) throws IOException {
    String name = JobOptions.get(conf, "customers");
    if (name == null)
      return null;
    output.checkApartFrom(conf, new Path(name));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    IOUtils.copyBytes(LineBlockInputFormat.open(conf, new Path(name)), text, conf);
    return CustomerTable.builder().options(JobOptions.forCustomers(conf)).build(text.toByteArray());
  }

  private static Job configured(Job job, Path cards) {
    job.setInputFormatClass(CardInputFormat.class);
    useMapper(job, CardMapper.class);
    job.setReducerClass(CardReducer.class);
    job.setNumReduceTasks(Math.max(1, job.getNumReduceTasks()));
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(CardSum.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, cards);
    return job;
  }
}
