package logweld.hive;

import java.nio.ByteBuffer;
import java.util.List;
import logweld.JsonMerger;
import logweld.Output;
import org.apache.hadoop.hive.ql.exec.Description;

/** logweld_merge. */
@Description(name = "logweld_merge",
    value = "_FUNC_(first, second" + LogweldFunction.OPTIONS + ") - two JSON objects as one, or NULL if either is bad",
    extended = LogweldFunction.HELP + "Example: SELECT _FUNC_(defaults, payload) FROM logs")
public final class Merge extends LogweldFunction<JsonMerger> {
  /** For the engine. */
  public Merge() {
    super(2, false);
  }

  @Override
  JsonMerger open(List<String> options) {
    return JsonMerger.builder().options(options).build();
  }

  @Override
  Object apply(JsonMerger merger, ByteBuffer first, ByteBuffer second, Output out) {
    return merger.merge(first, second, out) ? text() : null;
  }
}
