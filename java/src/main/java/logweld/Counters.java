package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** What became of the lines. Always lines = parsed + blank + skipped + rejected. */
public final class Counters {
  private static final List<String> NAMES =
      Arrays.asList("lines", "parsed", "blank", "skipped", "rejected", "repaired", "conflicts");

  private final long[] counts;

  Counters(long[] counts) {
    this.counts = counts;
  }

  /** From a count for each name of {@link #toMap}. */
  public static Counters of(ToLongFunction<String> count) {
    return new Counters(NAMES.stream().mapToLong(count).toArray());
  }

  public Counters plus(Counters other) {
    long[] sums = counts.clone();
    for (int i = 0; i < sums.length; i++) sums[i] += other.counts[i];
    return new Counters(sums);
  }

  public long lines() {
    return counts[0];
  }

  public long parsed() {
    return counts[1];
  }

  public long blank() {
    return counts[2];
  }

  public long skipped() {
    return counts[3];
  }

  public long rejected() {
    return counts[4];
  }

  /** These five by name, and "repaired" and "conflicts", which count lines within "parsed". */
  public Map<String, Long> toMap() {
    Map<String, Long> named = new LinkedHashMap<>();
    for (int i = 0; i < counts.length; i++) named.put(NAMES.get(i), counts[i]);
    return named;
  }

  /**
   * Why a run with these counters has failed, if it has.
   *
   * @param maxRejects a count, or a percentage such as "0.5%". Null is 100 lines or 1%, whichever is more.
   */
  public Optional<String> breach(String maxRejects) {
    NativeLibrary.load();
    byte[] why = Native.breach(
        maxRejects == null ? null : Bytes.encode(Options.withoutNul(maxRejects)), lines(), parsed(), rejected());
    return Optional.ofNullable(why).map(text -> new String(text, UTF_8));
  }

  @Override
  public String toString() {
    return toMap().toString();
  }
}
