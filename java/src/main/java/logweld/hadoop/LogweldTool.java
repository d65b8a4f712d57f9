package logweld.hadoop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import logweld.Counters;
import logweld.LogweldException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.util.Tool;

/** What the two jobs share: their arguments, their account of the lines and the command line's exit statuses. */
public abstract class LogweldTool extends Configured implements Tool {
  static final int SUCCESS = 0;
  static final int TOO_MANY_REJECTS = 1;
  static final int ERROR = 2;

  LogweldTool() {}

  /** The arguments are the inputs, and then the output folder. */
  @Override
  public final int run(String[] arguments) throws InterruptedException, ClassNotFoundException {
    if (arguments.length < 2 || Arrays.stream(arguments).anyMatch(each -> each.startsWith("-"))) {
      say("usage: hadoop jar logweld.jar " + getClass().getName() + " [-D logweld.OPTION=VALUE]... INPUT... OUTPUT");
      return ERROR;
    }
    Path[] inputs = Arrays.stream(arguments, 0, arguments.length - 1).map(Path::new).toArray(Path[] ::new);
    try (JobOutput output = new JobOutput(getConf(), new Path(arguments[arguments.length - 1]))) {
      for (Path input : inputs) output.checkApartFrom(getConf(), input);
      Job job = Job.getInstance(getConf(), "logweld " + getClass().getSimpleName());
      JobOptions.respell(job.getConfiguration());
      Counters.of(name -> 0).breach(JobOptions.get(getConf(), "max_rejects")); // A bad limit is refused now.
      job.setJarByClass(LogweldTool.class);
      FileInputFormat.setInputPaths(job, inputs);
      FileInputFormat.setInputDirRecursive(job, true);
      return run(job, output);
    } catch (IllegalArgumentException | LogweldException | UnsatisfiedLinkError error) {
      say(error.getMessage());
    } catch (IOException | UncheckedIOException error) {
      say(error.toString());
    }
    return ERROR;
  }

  abstract int run(Job job, JobOutput output) throws IOException, InterruptedException, ClassNotFoundException;

  /** A subclass that the properties name takes its place. */
  static void useMapper(Job job, Class<? extends Mapper<?, ?, ?, ?>> mapper) {
    if (job.getConfiguration().get(MRJobConfig.MAP_CLASS_ATTR) == null)
      job.setMapperClass(mapper);
  }

  /** Runs the job, and returns its counters by name, with one for each reason of its rejects. */
  static Map<String, Long> complete(Job job) throws IOException, InterruptedException, ClassNotFoundException {
    if (!job.waitForCompletion(true))
      throw new IOException("the job failed, and the output is as it was");
    org.apache.hadoop.mapreduce.Counters all = job.getCounters();
    if (all == null)
      throw new IOException("the job's counters are gone, so its lines cannot be accounted for");
    Map<String, Long> counts = new TreeMap<>();
    for (Counter each : all.getGroup(TaskLedger.COUNTERS)) counts.put(each.getName(), each.getValue());
    for (Counter each : all.getGroup(TaskLedger.REASONS)) counts.put(each.getName(), each.getValue());
    return counts;
  }

  /** Prints the account. If it is past the limit, which may be null for the default, the draft is kept. */
  static boolean isWithin(String maxRejects, Map<String, Long> counts, JobOutput output) {
    say(counts.toString());
    Optional<String> breach = Counters.of(name -> counts.getOrDefault(name, 0L)).breach(maxRejects);
    if (!breach.isPresent())
      return true;
    output.keepDraft();
    say("failed: " + breach.get() + "; what the good lines gave, and " + RejectFile.FOLDER + ", are in "
        + output.draft());
    return false;
  }

  static void say(String message) {
    System.err.println("logweld: " + message);
  }
}
