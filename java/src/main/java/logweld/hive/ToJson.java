package logweld.hive;

import java.nio.ByteBuffer;
import java.util.List;
import logweld.LogParser;
import logweld.Output;
import org.apache.hadoop.hive.ql.exec.Description;

/** logweld_to_json. */
@Description(name = "logweld_to_json",
    value = "_FUNC_(line" + LogweldFunction.OPTIONS + ") - the log line as one JSON object, or NULL for a bad one",
    extended = LogweldFunction.HELP + "Example: SELECT _FUNC_(line, 'zone', 'Asia/Shanghai') FROM logs")
public final class ToJson extends LogweldFunction<LogParser> {
  /** For the engine. */
  public ToJson() {
    super(1, true);
  }

  @Override
  LogParser open(List<String> options) {
    return LogParser.builder().options(options).build();
  }

  @Override
  Object apply(LogParser parser, ByteBuffer line, ByteBuffer none, Output out) {
    return parser.toJson(line, out) ? text() : null;
  }
}
