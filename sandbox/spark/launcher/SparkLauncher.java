package mapgrade;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * Serves one submission inside its jail, with a new Spark context for each run.
 *
 * <p>The arguments are the file to read requests from, and the file to write records to. It writes
 * "ready" in answer to "settle", and "done" after each "call" and "run". Nothing here is trusted
 * once a student's code has run: the limits are kept from outside.
 */
public final class SparkLauncher {
  private final BufferedReader requests;
  private final ForkServer python;
  private final Scratch scratch;
  private boolean isWarm;

  private SparkLauncher(String requestsFile, String reportsFile) throws IOException {
    requests = new BufferedReader(new FileReader(requestsFile, StandardCharsets.UTF_8));
    Records.writeTo(new FileOutputStream(reportsFile, true));
    Files.createDirectories(Paths.get(System.getProperty("java.io.tmpdir")));
    Files.createDirectories(Paths.get("/dev/shm")); // for Python's multiprocessing
    scratch = new Scratch(Paths.get("/"));
    // The link leads into /proc/self, and a child process has other descriptors.
    String reports = Files.readSymbolicLink(Paths.get(reportsFile)).toString();
    python = new ForkServer(reports.replace("self", "" + ProcessHandle.current().pid()));
    FullHeap.watch();
  }

  public static void main(String[] files) {
    int exitCode = 1;
    try {
      SparkLauncher launcher = new SparkLauncher(files[0], files[1]);
      for (String line; (line = launcher.requests.readLine()) != null; ) {
        launcher.serve(new Request(line));
      }
    } catch (OutOfMemoryError error) {
      exitCode = MainCall.OUT_OF_MEMORY;
    } catch (Throwable error) {
      error.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(exitCode);
    }
  }

  /** Calls the static method `serve` of a class of ours. */
  static void callHandler(String className, Request request) throws Exception {
    Method serve = Class.forName(className).getDeclaredMethod("serve", Request.class);
    try {
      serve.invoke(null, request);
    } catch (InvocationTargetException error) {
      if (error.getCause() instanceof Error cause) {
        throw cause;
      }
      throw error;
    }
  }

  private void serve(Request request) throws Exception {
    switch (request.name) {
      case "warm" -> {
        isWarm = new SparkWarmUp(request, python, this::hasRequest).repeat();
        scratch.empty();
      }
      case "settle" -> {
        python.awaitStart();
        Records.send("ready", "warm", isWarm);
      }
      case "empty" -> Records.send(scratch.empty() ? "emptied" : "damaged");
      case "call" -> {
        Records.startRun();
        callHandler(request.one("handler"), request);
        Records.send("done", "reusable", true);
      }
      default -> {
        scratch.link(request.all("link"), request.all("target"));
        Records.send("done", "reusable", new SparkRun(request, python).run());
      }
    }
  }

  private boolean hasRequest() {
    try {
      return requests.ready();
    } catch (IOException error) {
      return true;
    }
  }
}
