package mapgrade;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;

/**
 * Compiles and runs one submission, inside its jail.
 *
 * <p>The arguments are the file to read requests from, and the file to write records to. It writes
 * "ready" in answer to "settle", and "done" after each "compile" and "run". Nothing here is trusted
 * once a student's class has been loaded: the limits are kept from outside.
 */
public final class Launcher {
  public static void main(String[] files) throws Exception {
    BufferedReader requests = new BufferedReader(new FileReader(files[0], StandardCharsets.UTF_8));
    Records.writeTo(new FileOutputStream(files[1], true));
    Scratch scratch = new Scratch(Paths.get("/"));
    int exitCode = 1;
    try {
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        serve(new Request(line), scratch, requests);
      }
    } catch (OutOfMemoryError error) {
      exitCode = MainCall.OUT_OF_MEMORY;
    } catch (Throwable error) {
      error.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(exitCode);
    }
  }

  private static void serve(Request request, Scratch scratch, BufferedReader requests)
      throws Exception {
    if (request.name.equals("warm")) {
      WarmUp.repeat(Paths.get("/tmp/warm-up"), () -> hasMore(requests));
      scratch.empty();
    } else if (request.name.equals("settle")) {
      Records.send("ready");
    } else if (request.name.equals("empty")) {
      Records.send(scratch.empty() ? "emptied" : "damaged");
    } else if (request.name.equals("compile")) {
      Compilation.compile(request).forEach(Compilation::report);
      Records.send("done", "reusable", true);
    } else {
      scratch.link(request.all("link"), request.all("target"));
      boolean isReusable = new MainRun(request).run();
      Records.send("done", "reusable", isReusable);
    }
  }

  private static boolean hasMore(BufferedReader requests) {
    try {
      return requests.ready();
    } catch (IOException error) {
      return true;
    }
  }
}
