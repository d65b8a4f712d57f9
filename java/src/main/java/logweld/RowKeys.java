package logweld;

/** Gives a card's row key in HBase. */
public final class RowKeys extends Handle {
  /** `scheme` is "plain", "reversed", "md5" or "hash". */
  public RowKeys(String scheme) {
    super(() -> Native.newRowKeys(new Scheme().option("hbase_row_key", scheme).packed()));
  }

  /** The card is spelled as CardTotals gives it. */
  public byte[] of(String card) {
    return apply(pointer -> Native.rowKey(pointer, Bytes.encode(card)));
  }

  private static final class Scheme extends Options<Scheme> {}
}
