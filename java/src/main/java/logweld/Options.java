package logweld;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A builder. It only gathers options: the core has the defaults, and `build` throws IllegalArgumentException for an
 * unknown or bad one.
 */
public abstract class Options<B extends Options<B>> {
  private final List<String> pairs = new ArrayList<>();

  Options() {}

  /** Any option, by its name in the manual. The value is spelled as on the command line: a separator may be "\\t". */
  public final B option(String name, String value) {
    pairs.addAll(Arrays.asList(withoutNul(name), withoutNul(value)));
    return self();
  }

  /** Names and values in turn, each pair as for {@link #option}. */
  public final B options(List<String> namesAndValues) {
    if (namesAndValues.size() % 2 != 0)
      throw new IllegalArgumentException("each option needs a name and a value");
    for (int i = 0; i < namesAndValues.size(); i += 2) option(namesAndValues.get(i), namesAndValues.get(i + 1));
    return self();
  }

  @SuppressWarnings("unchecked")
  private B self() {
    return (B) this;
  }

  final B set(String name, Object value) {
    return option(name, value.toString());
  }

  /** For an option that the core reads escapes in. Null is none. */
  final B setLiteral(String name, Object text) {
    return option(name, text == null ? "" : text.toString().replace("\\", "\\\\").replace("\0", "\\x00"));
  }

  /** C would take it for the end. */
  static String withoutNul(String text) {
    if (text.indexOf(0) >= 0)
      throw new IllegalArgumentException("an option must have no NUL; in a separator, spell it \\x00");
    return text;
  }

  /** Whether `encoding` names another than UTF-8. */
  final boolean decodes() {
    for (int i = pairs.size() - 2; i >= 0; i -= 2) {
      if (pairs.get(i).equals("encoding"))
        return !pairs.get(i + 1).matches("(?i)(utf-?8)?");
    }
    return false;
  }

  final byte[] packed() {
    return Bytes.encode(pairs.isEmpty() ? "" : String.join("\0", pairs) + "\0");
  }
}
