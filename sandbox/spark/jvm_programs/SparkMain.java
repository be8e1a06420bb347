package mapgrade;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.TaskContext;

/** One run of a Scala or Java program's main, as `spark-submit --class` would start it. */
final class SparkMain extends MainCall {
  private static final long PATIENCE_MILLISECONDS = 50;
  private static final int LOOKS = 10;

  private SparkMain(Request request) throws IOException {
    super(request, new Loader(request.all("jar")));
  }

  static void serve(Request request) throws Exception {
    SparkMain call = new SparkMain(request);
    ProgramOutput.install();
    call.takeOverPools();
    call.callAndWait();
    ProgramOutput.PRINTER.flush();
    if (!call.hasStopped()) {
      SparkRun.spoil();
    }
  }

  @Override
  void reportThrown(Throwable thrown) {
    SparkFailures.report(thrown);
  }

  /** On a cluster, an exit in a task fails the job, whatever its code. */
  @Override
  void reportExit(int code, Throwable place) {
    if (TaskContext.get() == null) {
      super.reportExit(code, place);
    } else {
      super.reportExit(1, place);
      Records.send("exit-in-task");
      SparkRun.spoil();
    }
  }

  /**
   * Has the threads that outlive a run find this run's classes, and not an earlier one's.
   *
   * <p>Those of Scala's futures are such, and Spark looks a class up by the calling thread.
   */
  private void takeOverPools() {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      for (ClassLoader its = thread.getContextClassLoader(); its != null; its = its.getParent()) {
        if (its instanceof Loader) {
          thread.setContextClassLoader(loader);
        }
      }
    }
  }

  /** Whether none of the program's code still runs. Spark's own threads may serve the next run. */
  private boolean hasStopped() throws InterruptedException {
    for (int look = 0; look < LOOKS; look++) {
      if (threads.running().stream().noneMatch(SparkMain::servesTheProgram)) {
        return true;
      }
      Thread.sleep(PATIENCE_MILLISECONDS);
    }
    return false;
  }

  private static boolean servesTheProgram(Thread thread) {
    return !thread.isDaemon() || Arrays.stream(thread.getStackTrace()).anyMatch(MainCall::isOwn);
  }

  /** Takes a library's classes only where Spark has none, as `spark-submit --packages` does. */
  private static final class Loader extends ProgramLoader {
    Loader(List<String> jars) throws IOException {
      super(jars);
    }

    /** What Spark has in `org.json` is another library than the one of that name. */
    @Override
    boolean comesFirst(String className) {
      return isOwn(className)
          || className.startsWith("org.json.") && findResource(fileOf(className)) != null;
    }
  }
}
