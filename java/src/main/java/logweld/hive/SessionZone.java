package logweld.hive;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.ZoneId;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.session.SessionState;

/** The time zone of the session that runs a query. */
final class SessionZone {
  private static final String SPARK_CONF = "sql.internal.SQLConf";
  private static final String SPARK_SETTING = "spark.sql.session.timeZone";

  private SessionZone() {}

  static String find() {
    try {
      return current("SparkEnv") != null ? inSpark() : inHive();
    } catch (ClassNotFoundException notSpark) {
      return inHive();
    } catch (RuntimeException | Error error) {
      throw error;
    } catch (Throwable error) {
      throw new IllegalArgumentException("`zone`: is needed, since this Spark does not tell its session's", error);
    }
  }

  private static String inHive() {
    Configuration conf = SessionState.get() == null ? null : SessionState.get().getConf();
    String zone = conf == null ? "local" : conf.getTrimmed("hive.local.time.zone", "local");
    return zone.isEmpty() || zone.equalsIgnoreCase("local") ? ZoneId.systemDefault().getId() : zone;
  }

  /**
   * Spark makes a function anew in each task, and sends the tasks only the settings that were set. So the session's
   * default is set, to the value that it has, or an executor would read times in its own zone.
   */
  private static String inSpark() throws Throwable {
    Object conf = current(SPARK_CONF);
    String zone = (String) method("sessionLocalTimeZone", methodType(String.class)).invoke(conf);
    if (!(boolean) method("contains", methodType(boolean.class, String.class)).invoke(conf, SPARK_SETTING)) {
      if (current("TaskContext") != null) {
        throw new IllegalArgumentException("`zone`: is needed, since this task was not told its session's");
      }
      method("setConfString", methodType(void.class, String.class, String.class)).invoke(conf, SPARK_SETTING, zone);
    }
    return zone;
  }

  // By name, so that one jar serves every Spark and Scala, and Hive without them. Class.getMethod would load the types
  // of all the class's methods, and Spark 4.3 lacks some.
  private static Object current(String name) throws Throwable {
    Class<?> type = sparkClass(name);
    return MethodHandles.lookup().findStatic(type, "get", methodType(type)).invoke();
  }

  private static MethodHandle method(String name, MethodType type) throws ReflectiveOperationException {
    return MethodHandles.lookup().findVirtual(sparkClass(SPARK_CONF), name, type);
  }

  private static Class<?> sparkClass(String name) throws ClassNotFoundException {
    return Class.forName("org.apache.spark." + name);
  }
}
