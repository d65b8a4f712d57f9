package logweld.hive;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import logweld.Output;
import logweld.Splitter;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;

/** logweld_split. */
@Description(name = "logweld_split",
    value =
        "_FUNC_(line" + LogweldFunction.OPTIONS + ") - the fields between a literal separator, or NULL for a bad quote",
    extended = LogweldFunction.HELP + "Example: SELECT _FUNC_(line, 'separator', '|') FROM logs")
public final class Split extends LogweldFunction<Splitter> {
  /** For the engine. */
  public Split() {
    super(1, false);
  }

  @Override
  Splitter open(List<String> options) {
    return Splitter.builder().options(options).build();
  }

  @Override
  ObjectInspector resultType() {
    return ObjectInspectorFactory.getStandardListObjectInspector(
        PrimitiveObjectInspectorFactory.writableStringObjectInspector);
  }

  @Override
  Object apply(Splitter splitter, ByteBuffer line, ByteBuffer none, Output out) {
    if (!splitter.split(line, out))
      return null;
    List<Text> fields = new ArrayList<>(out.fieldCount());
    for (int i = 0; i < out.fieldCount(); i++) {
      Text field = new Text();
      field.set(out.bytes(), out.fieldStart(i), out.fieldEnd(i) - out.fieldStart(i));
      fields.add(field);
    }
    return fields;
  }
}
