package logweld;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Locale;

/** Unpacks the jar's native files and loads them. */
final class NativeLibrary {
  private static boolean isLoaded;

  private NativeLibrary() {}

  /** A call that fails may be repeated, with another folder. */
  static synchronized void load() {
    if (isLoaded)
      return;
    String parent = System.getProperty("logweld.tmpdir", System.getenv("LOGWELD_TMPDIR"));
    if (parent == null)
      parent = System.getProperty("java.io.tmpdir");
    String platform = System.getProperty("os.name").toLowerCase(Locale.ROOT) + "-"
        + System.getProperty("os.arch").replace("amd64", "x86_64");
    String resources = "native/" + platform + "/";
    if (NativeLibrary.class.getResource(resources + "index") == null) {
      throw new UnsatisfiedLinkError("this logweld jar has no native library for " + platform);
    }
    try {
      loadFrom(resources, Paths.get(parent));
    } catch (IOException | UnsatisfiedLinkError cause) {
      Error error = new UnsatisfiedLinkError("logweld cannot load its native library from " + parent + ": " + cause
          + "; if that folder is noexec, name another in -Dlogweld.tmpdir or LOGWELD_TMPDIR");
      error.initCause(cause);
      throw error;
    }
    isLoaded = true;
  }

  /** The folder is new and private, so each class loader gets a library of its own, and nobody can swap it. */
  @SuppressWarnings("restricted")
  private static void loadFrom(String resources, Path parent) throws IOException {
    Path folder = Files.createTempDirectory(parent, "logweld-").toAbsolutePath();
    try (BufferedReader index = new BufferedReader(new InputStreamReader(open(resources + "index"), UTF_8))) {
      for (String name; (name = index.readLine()) != null;) {
        try (InputStream file = open(resources + name)) {
          Files.copy(file, folder.resolve(name));
        }
      }
      System.load(folder.resolve("liblogweld_jni.so").toString());
    } finally {
      for (File file : folder.toFile().listFiles()) file.delete();
      folder.toFile().delete();
    }
  }

  private static InputStream open(String resource) {
    return NativeLibrary.class.getResourceAsStream(resource);
  }
}
