package logweld;

import java.util.Objects;

/** What each card has spent, in minor units. Totals from any split of the rows add up to the same. */
public final class CardTotals extends Handle {
  /** Is given one card's total. */
  @FunctionalInterface
  public interface Visitor {
    void visit(String card, long total, long rows);
  }

  private final int scale;

  /** `scale` is the currency's decimals: see {@link SpendingParser#scale}. */
  public CardTotals(int scale) {
    super(() -> Native.newCardTotals(scale));
    this.scale = scale;
  }

  public int scale() {
    return scale;
  }

  /** The card may be spelled as in a row. Throws IllegalArgumentException if it is none. */
  public void add(String card, long total, long rows) {
    if (rows < 0)
      throw new IllegalArgumentException("a card cannot have " + rows + " rows");
    use(pointer -> Native.addCard(pointer, Bytes.encode(card), total, rows));
  }

  /** Visits each card, in no order. A total past 64 bits comes in several parts, which add up to it. */
  public void forEach(Visitor visitor) {
    use(pointer -> Native.visitCards(pointer, Objects.requireNonNull(visitor)));
  }
}
