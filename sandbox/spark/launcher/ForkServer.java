package mapgrade;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.python.Py4JServer;

/** The Python process that has imported PySpark, and of which each driver and worker is a copy. */
final class ForkServer {
  private static final int KILLED = 128 + 9;

  private final Process process;
  private final Writer requests;
  private final BufferedReader answers;
  private boolean hasStarted;

  /** Starts it, and does not wait. `reports` is the file that its copies write records to. */
  ForkServer(String reports) throws IOException {
    process =
        new ProcessBuilder(
                System.getenv("PYSPARK_PYTHON"),
                "-m",
                "_mapgrade.inside.fork_server",
                System.getProperty("java.io.tmpdir"),
                reports)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    requests = process.outputWriter(StandardCharsets.UTF_8);
    answers = process.inputReader(StandardCharsets.UTF_8);
  }

  void awaitStart() throws IOException {
    if (!hasStarted && answers.readLine() == null) {
      throw new IOException("Python could not import PySpark.");
    }
    hasStarted = true;
  }

  /** Runs a PySpark program with a gateway to this JVM, and returns its exit code. */
  int runDriver(Request request) throws IOException {
    awaitStart();
    Py4JServer gateway = new Py4JServer(new SparkConf());
    gateway.start();
    StringJoiner line = new StringJoiner("&", "drive?", "");
    line.add("port=" + gateway.getListeningPort()).add("secret=" + encoded(gateway.secret()));
    for (String key : List.of("main", "notebook", "arg", "experiment")) {
      request.all(key).forEach(value -> line.add(key + "=" + encoded(value)));
    }
    try {
      String answer = ask(line.toString());
      return answer.matches("\\d{1,3}") ? Integer.parseInt(answer) : KILLED;
    } finally {
      gateway.shutdown();
    }
  }

  /** Has it end every process that a run has left. Returns whether it can serve another run. */
  boolean tidy() throws IOException {
    awaitStart();
    return ask(Boolean.getBoolean("mapgrade.jailed") ? "end-strays" : "reap").equals("tidy");
  }

  /** Gives its answer, or nothing if a program has killed it. */
  private String ask(String line) {
    try {
      requests.write(line + "\n");
      requests.flush();
      String answer = answers.readLine();
      return answer == null ? "" : answer;
    } catch (IOException error) {
      return "";
    }
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }
}
