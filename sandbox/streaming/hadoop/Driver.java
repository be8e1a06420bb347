import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.streaming.OutsideProcess;
import org.apache.hadoop.streaming.OutsideScripts;
import org.apache.hadoop.streaming.StreamJob;

/**
 * Runs streaming jobs one after another in one JVM.
 *
 * <p>A request is a line of URL-encoded words, as on Hadoop Streaming's command line. The reply
 * is "done" or "failed" once every task has ended. After any other reply the JVM must be
 * replaced. Other lines, in both directions, are about scripts: see OutsideProcess. It ends when
 * stdin does.
 */
public final class Driver {
  private static final Pattern TASK_THREAD =
      Pattern.compile(".*(SpillThread|MROutputThread|MRErrorThread)");

  public static void main(String[] unused) throws InterruptedException {
    System.setOut(System.err);
    BlockingQueue<String> requests = new LinkedBlockingQueue<>();
    new Thread(() -> listen(requests)).start();
    while (true) {
      String request = requests.take();
      try {
        JobConf job = job(request.split(" "));
        OutsideScripts.useIn(job);
        job.unset("mapreduce.job.jar"); // Streaming's own, which would be copied for each job
        OutsideProcess.WORKER.println(run(job));
      } catch (Throwable error) {
        error.printStackTrace();
        OutsideProcess.WORKER.println("error");
      }
    }
  }

  /** Reads on while a job runs, so that the JVM does not outlive a worker that was killed. */
  private static void listen(BlockingQueue<String> requests) {
    try (BufferedReader stdin =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII))) {
      for (String line; (line = stdin.readLine()) != null; ) {
        String[] words = line.split(" ", 3);
        if (words[0].equals("offer")) {
          OutsideProcess.offer(words[1]);
        } else if (words[0].equals("end")) {
          OutsideProcess.end(words[1], Integer.parseInt(words[2]));
        } else {
          requests.add(line);
        }
      }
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

  static String run(JobConf job) throws IOException, InterruptedException {
    try (JobClient client = new JobClient(job)) {
      RunningJob running = client.submitJob(job);
      for (Thread thread : threads()) {
        // The runner removes its files after it has set the final state.
        if (thread.getClass().getName().endsWith("LocalJobRunner$Job")) {
          thread.join();
        }
      }
      OutsideProcess.destroyAll();
      return !settle() ? "unsettled" : running.isSuccessful() ? "done" : "failed";
    }
  }

  /** Ends what a failed task leaves: threads that go on writing, or hold its sort buffer. */
  private static boolean settle() throws InterruptedException {
    for (Thread thread : threads()) {
      if (TASK_THREAD.matcher(thread.getClass().getName()).matches()) {
        thread.interrupt();
        thread.join(2000);
        if (thread.isAlive()) {
          return false;
        }
      }
    }
    return true;
  }

  private static List<Thread> threads() {
    Thread[] threads = new Thread[2 * Thread.activeCount() + 64];
    return Arrays.asList(threads).subList(0, Thread.enumerate(threads));
  }
}
