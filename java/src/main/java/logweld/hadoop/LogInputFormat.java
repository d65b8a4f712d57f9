package logweld.hadoop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logweld.LogParser;
import org.apache.hadoop.conf.Configuration;

/** Blocks of log lines, for ParseMapper. Each file's first lines decide its separator. */
public class LogInputFormat extends FirstRowsInputFormat {
  /** For Hadoop. */
  public LogInputFormat() {}

  @Override
  List<String> givenOptions(Configuration conf) {
    return JobOptions.forLogs(conf);
  }

  @Override
  List<String> decide(List<String> given, byte[] start) {
    try (LogParser parser = LogParser.builder().options(given).forFile(start)) {
      List<String> options = new ArrayList<>(given);
      options.addAll(Arrays.asList("separator", parser.separator().replace("\\", "\\\\")));
      return options;
    }
  }
}
