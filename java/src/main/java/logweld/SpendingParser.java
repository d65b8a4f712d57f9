package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Adds up card rows: the first step of a ranking. Use one for each thread and file. */
public final class SpendingParser extends Handle {
  /** How many lines, besides those of `skip` and `skip_footer`, decide a file's separator, header and width. */
  public static final int FIRST_LINES = 1000;

  private final List<String> options;
  private final int scale;

  private SpendingParser(LongSupplier make) {
    super(make);
    byte[] packed = apply(Native::spendingOptions);
    options = Arrays.asList(new String(packed, 0, packed.length - 2, UTF_8).split("\0", -1));
    scale = packed[packed.length - 1];
  }

  /** Names and values in turn, from which {@link Builder#build} makes a parser for any part of the same file. */
  public List<String> options() {
    return options;
  }

  /** The decimals of its totals. */
  public int scale() {
    return scale;
  }

  /**
   * Adds the good ones of a buffer's remaining rows to `totals`, and gives each bad one to `onReject`. A buffer that
   * starts its file must hold all of `skip`, and one that ends it all of `skip_footer`.
   */
  public Counters add(
      ByteBuffer rows, boolean startsFile, boolean endsFile, CardTotals totals, Consumer<Reject> onReject) {
    Objects.requireNonNull(onReject);
    Bytes.Range text = new Bytes.Range(rows);
    return new Counters(apply(pointer
        -> totals.apply(sums
            -> Native.addRows(
                pointer, text.array, text.buffer, text.offset, text.length, startsFile, endsFile, sums, onReject))));
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The options. Those with no method here are set by name. */
  public static final class Builder extends Options<Builder> {
    private Builder() {}

    /** Literal text. By default, what fits the first rows. */
    public Builder separator(String separator) {
      return setLiteral("separator", separator);
    }

    /** An index from 0, or a name in the header. */
    public Builder card(String column) {
      return set("card", column);
    }

    /** An index from 0, or a name in the header. */
    public Builder amount(String column) {
      return set("amount", column);
    }

    /** For the file that begins with `start`: all its lines, or `skip` + FIRST_LINES + `skip_footer` whole ones. */
    public SpendingParser forFile(byte[] start) {
      Objects.requireNonNull(start);
      return new SpendingParser(() -> Native.spendingParserForFile(packed(), start));
    }

    /** For options that leave the first rows nothing to decide, such as another parser's. */
    public SpendingParser build() {
      return new SpendingParser(() -> Native.newSpendingParser(packed()));
    }
  }
}
