import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.streaming.StreamJob;

/**
 * Runs streaming jobs one after another in one JVM.
 *
 * <p>A request is a line of URL-encoded words, as on Hadoop Streaming's command line. The reply
 * is "done" or "failed" once every task has ended. After any other reply the JVM must be
 * replaced. It ends when stdin does.
 */
public final class Driver {
  public static void main(String[] unused) throws InterruptedException {
    PrintStream replies = System.out;
    System.setOut(System.err);
    BlockingQueue<String> requests = new LinkedBlockingQueue<>();
    new Thread(() -> listen(requests)).start();
    while (true) {
      String request = requests.take();
      try {
        replies.println(run(request.split(" ")));
      } catch (Throwable error) {
        error.printStackTrace();
        replies.println("error");
      }
      replies.flush();
    }
  }

  /** Reads on while a job runs, so that the JVM does not outlive a worker that was killed. */
  private static void listen(BlockingQueue<String> requests) {
    try (BufferedReader stdin =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII))) {
      stdin.lines().forEach(requests::add);
    } catch (IOException error) {
      error.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  static JobConf job(String[] words) throws IOException {
    List<String> arguments = new ArrayList<>();
    Map<String, String> properties = new LinkedHashMap<>();
    for (int at = 0; at < words.length; at += 2) {
      String value = URLDecoder.decode(words[at + 1], StandardCharsets.UTF_8);
      if (words[at].equals("-D")) {
        String[] pair = value.split("=", 2);
        properties.put(pair[0], pair[1]);
      } else {
        arguments.add(words[at]);
        arguments.add(value);
      }
    }
    JobConf job = StreamJob.createJob(arguments.toArray(new String[0]));
    properties.forEach(job::set);
    return job;
  }

  private static String run(String[] words) throws IOException, InterruptedException {
    JobConf job = job(words);
    try (JobClient client = new JobClient(job)) {
      RunningJob running = client.submitJob(job);
      while (!running.isComplete()) {
        Thread.sleep(2);
      }
      return !settle() ? "unsettled" : running.isSuccessful() ? "done" : "failed";
    }
  }

  /**
   * Ends the job's threads. The runner removes its files after it has set the final state,
   * and a failed task leaves threads that go on writing, or hold its sort buffer for ever.
   */
  private static boolean settle() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      String kind = thread.getClass().getName();
      if (kind.endsWith("LocalJobRunner$Job")) {
        thread.join();
      } else if (kind.matches(".*(SpillThread|MROutputThread|MRErrorThread)")) {
        thread.interrupt();
        thread.join(2000);
        if (thread.isAlive()) {
          return false;
        }
      }
    }
    return true;
  }
}
