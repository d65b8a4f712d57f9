package logweld.hive;

import java.nio.ByteBuffer;
import java.util.List;
import logweld.LogParser;
import logweld.Output;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.io.Text;

/** logweld_reject. */
@Description(name = "logweld_reject",
    value = "_FUNC_(line" + LogweldFunction.OPTIONS
        + ") - why logweld_to_json gives NULL, such as bad_time, or NULL for a good line",
    extended = LogweldFunction.HELP + "Example: SELECT _FUNC_(line, 'zone', 'Asia/Shanghai') FROM logs")
public final class Reject extends LogweldFunction<LogParser> {
  /** For the engine. */
  public Reject() {
    super(1, true);
  }

  @Override
  LogParser open(List<String> options) {
    return LogParser.builder().options(options).build();
  }

  @Override
  Object apply(LogParser parser, ByteBuffer line, ByteBuffer none, Output out) {
    return parser.toJson(line, out) ? null : new Text(out.reject().reason());
  }

  @Override
  Object forNull() {
    return new Text("blank");
  }
}
