package logweld.hive;

import java.nio.ByteBuffer;
import java.util.List;
import logweld.CardExtractor;
import logweld.Output;
import org.apache.hadoop.hive.ql.exec.Description;

/** logweld_extract_card. */
@Description(name = "logweld_extract_card",
    value = "_FUNC_(row" + LogweldFunction.OPTIONS + ") - the card's letters and digits, or NULL for a bad row",
    extended = LogweldFunction.HELP + "Example: SELECT _FUNC_(line, 'separator', '|', 'card', 7) FROM logs")
public final class ExtractCard extends LogweldFunction<CardExtractor> {
  /** For the engine. */
  public ExtractCard() {
    super(1, false);
  }

  @Override
  CardExtractor open(List<String> options) {
    return CardExtractor.builder().options(options).build();
  }

  @Override
  Object apply(CardExtractor extractor, ByteBuffer row, ByteBuffer none, Output out) {
    return extractor.extract(row, out) ? text() : null;
  }
}
