import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Runs the statements in statements.json in an embedded Hive, and writes each one's rows or error to results.json. */
public final class HiveSession {
  private HiveSession() {}

  public static void main(String[] arguments) throws Exception {
    // Hive leaves threads behind, which would keep a failed run alive.
    Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> {
      error.printStackTrace();
      System.exit(1);
    });
    SessionState session = SessionState.start(new HiveConf());
    session.add_resource(SessionState.ResourceType.JAR, arguments[0]);
    List<Object> results = new ArrayList<>();
    for (String statement : new ObjectMapper().readValue(new File("statements.json"), String[].class)) {
      try (IDriver driver = DriverFactory.newDriver(session.getConf())) {
        driver.run(statement);
        List<Object> rows = new ArrayList<>();
        while (driver.getResults(rows)) continue;
        results.add(rows);
      } catch (CommandProcessorException error) {
        results.add(Map.of("error", error.getMessage()));
      }
    }
    new ObjectMapper().writeValue(new File("results.json"), results);
    System.exit(0);
  }
}
