package logweld.hadoop;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** An output folder that appears whole or not at all. The job writes a draft beside it, which readers pass over. */
final class JobOutput implements Closeable {
  private final FileSystem files;
  private final Path folder;
  private final Path draft;
  private final boolean overwrites;
  private boolean keepsDraft;

  /** Throws if the folder exists and may not be replaced. */
  JobOutput(Configuration conf, Path given) throws IOException {
    files = given.getFileSystem(conf);
    folder = files.makeQualified(given);
    if (folder.isRoot())
      throw new IllegalArgumentException("the output cannot be the root of a file system");
    draft = new Path(folder.getParent(), "_logweld-" + UUID.randomUUID());
    overwrites = JobOptions.flag(conf, "overwrite");
    refuseExisting();
  }

  /** Throws if replacing the output would delete `input`, or if a second run would read the output. */
  void checkApartFrom(Configuration conf, Path input) throws IOException {
    FileStatus[] matches = input.getFileSystem(conf).globStatus(input);
    for (FileStatus each : matches == null ? new FileStatus[0] : matches) {
      String from = resolved(each.getPath().getFileSystem(conf), each.getPath());
      String to = resolved(files, folder);
      if (from.startsWith(to) || to.startsWith(from)) {
        throw new IllegalArgumentException("the output " + folder + " and the input " + each.getPath() + " overlap");
      }
    }
  }

  /** One spelling for each folder, ending in a slash. */
  private static String resolved(FileSystem files, Path path) throws IOException {
    String name = path.toUri().getPath();
    if (files.getUri().getScheme().equals("file"))
      name = new File(name).getCanonicalPath();
    String service = files.getCanonicalServiceName();
    return (service != null ? service : files.getUri().toString()) + (name.endsWith("/") ? name : name + "/");
  }

  Path draft() {
    return draft;
  }

  /** For a run with too many rejects, whose results are worth a look. */
  void keepDraft() {
    keepsDraft = true;
  }

  void publish() throws IOException {
    keepsDraft = true;
    refuseExisting();
    Path old = draft.suffix("-old");
    boolean replaces = overwrites && files.exists(folder);
    if (replaces)
      rename(folder, old);
    try {
      rename(draft, folder);
    } catch (IOException error) {
      if (replaces)
        rename(old, folder);
      throw error;
    }
    files.delete(old, true);
  }

  private void rename(Path from, Path to) throws IOException {
    if (!files.rename(from, to))
      throw new IOException("cannot rename " + from + " to " + to);
  }

  private void refuseExisting() throws IOException {
    if (!overwrites && files.exists(folder)) {
      throw new FileAlreadyExistsException(
          folder + " exists; -D logweld.overwrite=true replaces it, once the job has succeeded");
    }
  }

  @Override
  public void close() throws IOException {
    if (!keepsDraft)
      files.delete(draft, true);
  }
}
