package logweld.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import logweld.Reject;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.Text;

/** Bad lines as JSON, in a folder that readers of the output pass over. Only the owner may read it. */
final class RejectFile implements Closeable {
  static final String FOLDER = "_rejects";

  private final Writer out;

  RejectFile(Configuration conf, Path output, String name) throws IOException {
    Path file = new Path(new Path(output, FOLDER), name);
    out = new BufferedWriter(
        new OutputStreamWriter(FileSystem.create(file.getFileSystem(conf), file, new FsPermission("600")), UTF_8));
  }

  /** `line` counts from the first line of the split that starts at byte `split`. */
  void add(String source, long split, long line, Reject reject) {
    String text;
    try {
      text = "\"text\":" + quoted(Text.decode(reject.text(), 0, reject.text().length, false));
    } catch (CharacterCodingException notUtf8) {
      text = "\"base64\":" + quoted(Base64.getEncoder().encodeToString(reject.text()));
    }
    write("\"source\":" + quoted(source) + ",\"split\":" + split + ",\"line\":" + line
        + ",\"reason\":" + quoted(reject.reason()) + ",\"detail\":" + quoted(reject.detail()) + "," + text);
  }

  void addUnknown(String card, long rows, BigDecimal total) {
    write("\"source\":null,\"line\":null,\"reason\":\"unknown_card\",\"detail\":\"the card has no customer\",\"text\":"
        + quoted(card) + ",\"rows\":" + rows + ",\"total\":" + quoted(total.toPlainString()));
  }

  private void write(String members) {
    try {
      out.write("{" + members + "}\n");
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  // Which JSON library a cluster has, and under which name, differs between Hadoop's releases.
  private static String quoted(String text) {
    if (text == null)
      return "null";
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (c == '"' || c == '\\')
        json.append('\\');
      if (c < ' ')
        json.append(String.format("\\u%04x", (int) c));
      else
        json.append(c);
    }
    return json.append('"').toString();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
