package logweld.hadoop;

import java.io.BufferedInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Like TextInputFormat, but each value is a block of whole lines, with their endings. That spares Hadoop's cost for
 * each record, and no line is dropped for its length. A compressed file is not split.
 */
public class LineBlockInputFormat extends FileInputFormat<LineBlockInputFormat.Place, Text> {
  /** Which ends of its file a block has. */
  public static final class Place {
    boolean startsFile;
    boolean endsFile;

    private Place() {}
  }

  /** For Hadoop. */
  public LineBlockInputFormat() {}

  @Override
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    List<FileStatus> files = super.listStatus(job);
    if (files.isEmpty())
      throw new FileNotFoundException("the input has no files, apart from names that start with _ or a dot");
    return files;
  }

  @Override
  protected boolean isSplitable(JobContext job, Path file) {
    return codecOf(job.getConfiguration(), file) == null;
  }

  @Override
  public RecordReader<Place, Text> createRecordReader(InputSplit split, TaskAttemptContext task) {
    return new Reader(0, 0);
  }

  private static CompressionCodec codecOf(Configuration conf, Path file) {
    return new CompressionCodecFactory(conf).getCodec(file);
  }

  /** The whole file, unpacked. */
  static InputStream open(Configuration conf, Path file) throws IOException {
    return unpacked(conf, file, file.getFileSystem(conf).open(file));
  }

  private static InputStream unpacked(Configuration conf, Path file, InputStream raw) throws IOException {
    CompressionCodec codec = codecOf(conf, file);
    return codec == null ? raw : codec.createInputStream(raw);
  }

  static final class Reader extends RecordReader<Place, Text> {
    private final int firstLines;
    private final int lastLines;
    private final Place place = new Place();
    private final Text block = new Text();
    private FileSplit split;
    private FSDataInputStream raw;
    private InputStream text;
    private LineBlocks blocks;
    private boolean atStart;

    /** As for LineBlocks. */
    Reader(int firstLines, int lastLines) {
      this.firstLines = firstLines;
      this.lastLines = lastLines;
    }

    @Override
    public void initialize(InputSplit given, TaskAttemptContext task) throws IOException {
      split = (FileSplit) given;
      Path file = split.getPath();
      raw = file.getFileSystem(task.getConfiguration()).open(file);
      text = unpacked(task.getConfiguration(), file, raw);
      atStart = split.getStart() == 0;
      long length = Long.MAX_VALUE;
      if (text == raw) {
        // As in Hadoop, a split has the line that starts at its end, and not one at its start.
        long end = nextLine(split.getStart() + split.getLength());
        long start = atStart ? 0 : nextLine(split.getStart());
        length = end - start;
        if (length > 0)
          raw.seek(start);
      }
      blocks = new LineBlocks(text, length, atStart ? firstLines : 0, lastLines);
    }

    private long nextLine(long offset) throws IOException {
      raw.seek(offset);
      return offset + LineBlocks.skipLine(new BufferedInputStream(raw));
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      if (!blocks.next())
        return false;
      block.set(blocks.bytes(), 0, blocks.size());
      place.startsFile = atStart;
      place.endsFile = blocks.isLast();
      atStart = false;
      return true;
    }

    @Override
    public Place getCurrentKey() {
      return place;
    }

    @Override
    public Text getCurrentValue() {
      return block;
    }

    @Override
    public float getProgress() throws IOException {
      return Math.min(1, (float) (raw.getPos() - split.getStart()) / Math.max(1, split.getLength()));
    }

    @Override
    public void close() throws IOException {
      if (text != null)
        text.close();
    }
  }
}
