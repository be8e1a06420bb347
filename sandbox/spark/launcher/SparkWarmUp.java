package mapgrade;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.function.BooleanSupplier;

/** Runs programs of our own, so that Spark's classes are loaded and its hot code is compiled. */
public final class SparkWarmUp {
  private static final int ROUNDS = 5;
  private static final int LOOK_MILLISECONDS = 20;

  private final Request request;
  private final ForkServer python;
  private final BooleanSupplier isWanted;
  private final Path folder = Paths.get(System.getProperty("java.io.tmpdir"), "warm-up");

  /** It gives up as soon as it can once the JVM `isWanted`. */
  SparkWarmUp(Request request, ForkServer python, BooleanSupplier isWanted) {
    this.request = request;
    this.python = python;
    this.isWanted = isWanted;
  }

  /** Runs each program once, for the list of classes to archive. The argument is a request. */
  public static void main(String[] line) {
    int exitCode = 1;
    try {
      Request request = new Request(line[0]);
      SparkWarmUp warmUp = new SparkWarmUp(request, new ForkServer("/dev/null"), () -> false);
      warmUp.runPython(0);
      warmUp.runJvmPrograms(0);
      exitCode = 0;
    } catch (Throwable error) {
      error.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(exitCode);
    }
  }

  /** Returns whether it got far enough to have loaded Spark. */
  boolean repeat() throws Exception {
    OutputStream reports = Records.writeTo(OutputStream.nullOutputStream());
    int round = 0;
    for (; round < ROUNDS && !isWanted.getAsBoolean(); round++) {
      runPython(round);
      boolean isTheirTurn = round % 2 == 1 && request.one("jvm_programs").equals("True");
      if (isTheirTurn && !isWanted.getAsBoolean()) {
        runJvmPrograms(round);
      }
    }
    if (!isWanted.getAsBoolean()) {
      System.gc();
    }
    Records.writeTo(reports);
    return round > 1;
  }

  private void runPython(int round) throws Exception {
    Path own = Files.createDirectories(folder.resolve("python-" + round));
    Thread watcher = new Thread(() -> markWhenWanted(own.resolve("wanted")));
    watcher.setDaemon(true);
    watcher.start();
    run(withSettings().with("main", "").with("arg", own));
    watcher.interrupt();
    watcher.join();
  }

  private void runJvmPrograms(int round) throws Exception {
    Path own = Files.createDirectories(folder.resolve("jvm-" + round));
    run(withSettings().with("handler", JvmExercise.class.getName()).with("folder", own));
  }

  /** Runs a program, and fails if it does. Then Spark is broken on this machine. */
  private void run(Request program) throws Exception {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    OutputStream earlier = Records.writeTo(said);
    boolean isFit = new SparkRun(program, python).run();
    Records.writeTo(earlier);
    if (said.toString().lines().anyMatch(line -> line.matches("thrown.*|exit\\?code=[^0].*"))) {
      throw new IllegalStateException("A program of our own failed.");
    }
    if (!isFit) {
      throw new IllegalStateException("A program of our own left Spark running.");
    }
  }

  private Request withSettings() {
    Request program = new Request("run").with("default", "spark.app.name=exercise");
    for (String key : new String[] {"default", "forced", "dropped"}) {
      request.all(key).forEach(value -> program.with(key, value));
    }
    return program;
  }

  /** Makes the file at which the Python program stops. */
  private void markWhenWanted(Path mark) {
    try {
      while (!isWanted.getAsBoolean()) {
        Thread.sleep(LOOK_MILLISECONDS);
      }
      Files.createFile(mark);
    } catch (InterruptedException | IOException error) { // the program has ended by itself
      return;
    }
  }
}
