import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Uses the jar at the given path under three class loaders at once, as ADD JAR does, and then lets go of them. */
public final class Loaders {
  private Loaders() {}

  public static void main(String[] arguments) throws Exception {
    List<WeakReference<ClassLoader>> loaders = use(Path.of(arguments[0]).toUri().toURL());
    while (loaders.stream().anyMatch(each -> each.get() != null)) {
      System.gc();
      Thread.sleep(100);
    }
    System.out.println("collected");
  }

  private static List<WeakReference<ClassLoader>> use(URL jar) throws Exception {
    List<Object> mergers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Class<?> type = new URLClassLoader(new URL[] {jar}, null).loadClass("logweld.JsonMerger");
      Object builder = type.getMethod("builder").invoke(null);
      mergers.add(builder.getClass().getMethod("build").invoke(builder));
    }
    for (Object merger : mergers) {
      System.out.println(
          merger.getClass().getMethod("merge", String.class, String.class).invoke(merger, "{\"a\":1}", "{}"));
    }
    return mergers.stream().map(merger -> new WeakReference<>(merger.getClass().getClassLoader())).toList();
  }
}
