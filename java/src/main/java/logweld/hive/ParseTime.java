package logweld.hive;

import java.nio.ByteBuffer;
import java.util.List;
import logweld.Output;
import logweld.TimeParser;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.LongWritable;

/** logweld_parse_time. */
@Description(name = "logweld_parse_time",
    value = "_FUNC_(text" + LogweldFunction.OPTIONS + ") - epoch milliseconds, or NULL for a bad time",
    extended = LogweldFunction.HELP + "Example: SELECT _FUNC_(clock, 'time_format', 'dd/MM/yyyy HH:mm') FROM logs")
public final class ParseTime extends LogweldFunction<TimeParser> {
  /** For the engine. */
  public ParseTime() {
    super(1, true);
  }

  @Override
  TimeParser open(List<String> options) {
    return TimeParser.builder().options(options).build();
  }

  @Override
  ObjectInspector resultType() {
    return PrimitiveObjectInspectorFactory.writableLongObjectInspector;
  }

  @Override
  Object apply(TimeParser parser, ByteBuffer time, ByteBuffer none, Output out) {
    return parser.parse(time, out) ? new LongWritable(out.millis()) : null;
  }
}
