package logweld.hadoop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;

/** The logweld.* properties. Those that are not a job's own go to the core, which refuses any that it does not know. */
final class JobOptions {
  static final String PREFIX = "logweld.";

  private static final List<String> COMMON = Arrays.asList("max_rejects", "overwrite");
  private static final List<String> RANKING =
      Arrays.asList("customers", "batch", "top", "hbase_table", "hbase_column", "hbase_row_key");
  private static final List<String> SPELLED = Arrays.asList("separator", "escape", "quote", "header");

  private JobOptions() {}

  static String get(Configuration conf, String name) {
    return conf.get(PREFIX + name);
  }

  static boolean flag(Configuration conf, String name) {
    String value = conf.get(PREFIX + name, "false");
    if (!value.matches("(?i)true|false|1|0"))
      throw new IllegalArgumentException("`" + name + "`: must be true or false");
    return value.matches("(?i)true|1");
  }

  static long count(Configuration conf, String name, long byDefault) {
    String value = get(conf, name);
    if (value != null && !value.matches("[0-9]{1,18}"))
      throw new IllegalArgumentException("`" + name + "`: must be a whole number, 0 or more");
    return value != null ? Long.parseLong(value) : byDefault;
  }

  static boolean hasHBase(Configuration conf) {
    return get(conf, "hbase_table") != null;
  }

  static List<String> forLogs(Configuration conf) {
    return pairs(conf, name -> !COMMON.contains(name));
  }

  static List<String> forCards(Configuration conf) {
    return pairs(conf, name -> !COMMON.contains(name) && !RANKING.contains(name) && !isForRedis(name));
  }

  static List<String> forCustomers(Configuration conf) {
    return pairs(conf, Arrays.asList("separator", "encoding", "customers_encoding")::contains);
  }

  /** Also removes them, since anyone who can see a job can see its properties, and a URL may hold a password. */
  static List<String> takeForRedis(Configuration conf) {
    List<String> pairs = pairs(conf, JobOptions::isForRedis);
    for (int i = 0; i < pairs.size(); i += 2) conf.unset(PREFIX + pairs.get(i));
    return pairs;
  }

  /** A job's properties travel as XML, which has no place for control characters and drops empty values. */
  static void respell(Configuration conf) {
    for (String name : SPELLED) {
      String value = get(conf, name);
      if (value == null)
        continue;
      StringBuilder spelled =
          new StringBuilder(value.isEmpty() && (name.equals("escape") || name.equals("quote")) ? "none" : "");
      for (char c : value.toCharArray())
        spelled.append(c <= ' ' ? String.format("\\x%02X", (int) c) : String.valueOf(c));
      conf.set(PREFIX + name, spelled.toString());
    }
  }

  private static boolean isForRedis(String name) {
    return name.startsWith("redis") || name.equals("key");
  }

  /** An option is repeated under names such as logweld.where.2. */
  private static List<String> pairs(Configuration conf, Predicate<String> isWanted) {
    List<String> pairs = new ArrayList<>();
    for (Map.Entry<String, String> each : new TreeMap<>(conf.getPropsWithPrefix(PREFIX)).entrySet()) {
      String name = each.getKey().startsWith("where.") ? "where" : each.getKey();
      if (isWanted.test(name))
        pairs.addAll(Arrays.asList(name, each.getValue()));
    }
    return pairs;
  }
}
