package bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import com.alibaba.fastjson2.JSONWriter;
import com.alibaba.fastjson2.util.DateUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import logweld.LogParser;
import logweld.Output;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** From one line's bytes to the bytes of its merged JSON. Each call takes the next line of a file. */
@State(Scope.Thread)
public class PerLine {
  private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");

  @Param("") public String file;

  private final LogParser parser = LogParser.builder().zone(ZONE.getId()).build();
  private final Output out = new Output();
  private byte[][] lines;
  private int next;

  public PerLine() {}

  @Setup
  public void readAndCompare() throws IOException {
    lines = Files.readAllLines(Path.of(file), ISO_8859_1)
                .stream()
                .map(line -> line.getBytes(ISO_8859_1))
                .toArray(byte[][] ::new);
    for (byte[] line : lines) {
      boolean isGood = parser.toJson(line, 0, line.length, out);
      if (!isGood || !JSON.parseObject(out.toString()).equals(JSON.parseObject(merge(line)))) {
        throw new IllegalStateException("the outputs differ on " + file);
      }
    }
  }

  @Benchmark
  public byte[] fastjson2() {
    return merge(nextLine());
  }

  @Benchmark
  public boolean logweld() {
    byte[] line = nextLine();
    return parser.toJson(line, 0, line.length, out);
  }

  private byte[] nextLine() {
    if (next == lines.length)
      next = 0;
    return lines[next++];
  }

  private static byte[] merge(byte[] line) {
    int first = separator(line, 0);
    int second = separator(line, first + 3);
    JSONObject merged = new JSONObject();
    merged.put("time_log", DateUtils.parseLocalDateTime(line, 0, first).atZone(ZONE).toInstant().toEpochMilli());
    merged.put("active_name", new String(line, first + 3, second - first - 3, UTF_8));
    merged.putAll(JSON.parseObject(line, second + 3, line.length - second - 3));
    return JSON.toJSONBytes(merged, JSONWriter.Feature.WriteMapNullValue);
  }

  private static int separator(byte[] line, int from) {
    while (line[from] != (byte) 0xE1 || line[from + 1] != (byte) 0x84 || line[from + 2] != (byte) 0x91) from++;
    return from;
  }
}
