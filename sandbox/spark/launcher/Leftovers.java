package mapgrade;

import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;
import scala.Option;

/** Stops what a program has left running in the JVM, as the JVM's own end would. */
final class Leftovers {
  private static final int PAUSE_MILLISECONDS = 2;
  private static final int MOST_PAUSES = 500;
  /** A thread that is in one of these classes is still working for the program. */
  private static final List<String> AT_WORK =
      List.of(
          "py4j.ClientServerConnection",
          "org.apache.spark.executor.Executor$TaskRunner",
          "org.apache.spark.sql.execution.streaming.runtime.StreamExecution");

  /** Stops the queries and the context. Returns whether nothing of them is left. */
  static boolean stopSpark() throws InterruptedException {
    try {
      for (int pauses = 0; pauses < MOST_PAUSES; pauses++) {
        stopContext();
        Map<Thread, StackTraceElement[]> threads = Thread.getAllStackTraces();
        // A thread may have been making a context, and has only now finished.
        if (threads.values().stream().noneMatch(Leftovers::isAtWork) && !stopContext()) {
          // Hive's database stays open, and its files are about to be deleted.
          return threads.keySet().stream().noneMatch(each -> each.getName().startsWith("derby."));
        }
        Thread.sleep(PAUSE_MILLISECONDS);
      }
    } catch (RuntimeException | LinkageError error) { // the program has damaged Spark
      return false;
    }
    return false;
  }

  /** Returns whether there was a context to stop. */
  private static boolean stopContext() {
    Option<SparkContext> context = SparkContext$.MODULE$.getActive();
    Streams.stopAll();
    SparkSession.clearDefaultSession();
    if (context.isDefined()) {
      context.get().stop();
    }
    return context.isDefined();
  }

  private static boolean isAtWork(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      if (AT_WORK.contains(frame.getClassName())) {
        return true;
      }
    }
    return false;
  }
}
