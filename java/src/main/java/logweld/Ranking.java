package logweld;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;

/** Exact totals by customer. */
public final class Ranking extends Handle {
  private final int scale;

  /** `scale` is that of the cards' totals. */
  public Ranking(int scale) {
    this(() -> Native.newRanking(scale), scale);
  }

  private Ranking(LongSupplier make, int scale) {
    super(make);
    this.scale = scale;
  }

  /** Ranks the cards themselves, which Redis refuses. */
  public static Ranking ofCards(CardTotals cards) {
    return new Ranking(() -> cards.apply(Native::rankingOfCards), cards.scale());
  }

  /** The total is in minor units. */
  public void add(String customer, long total) {
    use(pointer -> Native.addCustomer(pointer, Bytes.encode(customer), total));
  }

  /** Adds each card's total to its customer's, or to `unknown` if it has none. */
  public void add(CardTotals cards, CustomerTable customers, CardTotals unknown) {
    use(pointer
        -> cards.use(from -> customers.use(table -> unknown.use(rest -> Native.addCards(pointer, from, table, rest)))));
  }

  /** Visits the first `count` customers, by total descending and then by name. Totals are in major units. */
  public void top(long count, BiConsumer<String, BigDecimal> visitor) {
    Objects.requireNonNull(visitor);
    if (count < 0)
      throw new IllegalArgumentException("a count cannot be " + count);
    use(pointer
        -> Native.visitTop(
            pointer, count, (name, total, rows) -> visitor.accept(name, BigDecimal.valueOf(total, scale))));
  }
}
