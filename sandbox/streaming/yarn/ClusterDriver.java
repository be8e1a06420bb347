import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;

/**
 * Runs the one job in the working folder on a YARN cluster.
 *
 * <p>The request is as for Driver. Empty lines show that the job is alive, until the reply: "done"
 * or what went wrong. When stdin ends, the job is killed if need be and its files are removed.
 */
public final class ClusterDriver {
  private static final long TIDYING_MILLIS = 60_000;
  private static final EnumSet<YarnApplicationState> ENDED =
      EnumSet.of(
          YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED);

  private final PrintStream replies = System.out;
  private volatile Staging staging;
  private volatile YarnClient yarn;
  private volatile boolean mayBeRunning;

  public static void main(String[] arguments) throws IOException {
    ClusterDriver driver = new ClusterDriver();
    System.setOut(System.err);
    BufferedReader stdin =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    String[] words = stdin.readLine().split(" ");
    Thread work = new Thread(() -> driver.answer(arguments[0], words));
    work.start();
    try {
      stdin.read();
      Thread tidying = new Thread(() -> driver.tidy(work));
      tidying.start();
      tidying.join(TIDYING_MILLIS);
    } catch (InterruptedException error) {
      error.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private void answer(String folder, String[] words) {
    try {
      replies.println(run(folder, Driver.job(words)));
    } catch (Throwable error) {
      replies.println(("could not be run: " + error).replaceAll("\\s+", " "));
    }
  }

  private String run(String folder, JobConf job) throws Exception {
    staging = new Staging(job, folder, replies::println);
    yarn = YarnClient.createYarnClient();
    yarn.init(job);
    yarn.start();
    // Before any data is copied, and while nothing could need killing.
    if (yarn.getYarnClusterMetrics().getNumNodeManagers() == 0) {
      return "could not be run: the cluster has no nodes.";
    }
    staging.create();
    staging.put("input");
    staging.put("job.jar");
    job.setJar(staging.root + "/job.jar");
    job.set(TaskReports.FOLDER, staging.root.toString());
    job.set("yarn.app.mapreduce.am.staging-dir", staging.root + "/staging");
    job.set("mapreduce.job.tags", staging.root.getName());
    mayBeRunning = true;
    ApplicationReport report = await(new JobClient(job).submitJob(job).getID());
    if (report.getFinalApplicationStatus() != FinalApplicationStatus.SUCCEEDED) {
      return ("failed: " + report.getDiagnostics()).replaceAll("\\s+", " ");
    }
    mayBeRunning = false;
    staging.get("output");
    staging.get("tasks");
    return "done";
  }

  /** Asks YARN, because a job client turns to a history server, which a cluster may lack. */
  private ApplicationReport await(JobID job) throws Exception {
    long cluster = Long.parseLong(job.getJtIdentifier());
    ApplicationId id = ApplicationId.newInstance(cluster, job.getId());
    while (true) {
      ApplicationReport report = yarn.getApplicationReport(id);
      if (ENDED.contains(report.getYarnApplicationState())) {
        return report;
      }
      if (report.getYarnApplicationState() == YarnApplicationState.RUNNING) {
        replies.println();
      }
      Thread.sleep(250);
    }
  }

  private void tidy(Thread work) {
    try {
      work.interrupt();
      work.join(5000);
      if (mayBeRunning) {
        // Apart, so that the files go even if the resource manager does not answer.
        Thread killing = new Thread(this::kill);
        killing.start();
        killing.join(TIDYING_MILLIS / 2);
      }
    } catch (InterruptedException error) {
      error.printStackTrace();
    }
    if (staging != null) {
      staging.remove();
    }
  }

  /** By its tag, since a submission that was cut short gave no id. */
  private void kill() {
    Set<String> tag = Set.of(staging.root.getName());
    try {
      for (ApplicationReport each : yarn.getApplications(null, EnumSet.complementOf(ENDED), tag)) {
        yarn.killApplication(each.getApplicationId());
      }
      Thread.sleep(3000); // tasks go on writing until their node's next heartbeat
    } catch (Exception error) {
      System.err.println("The job could not be killed: " + error);
    }
  }
}
