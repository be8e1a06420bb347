package mapgrade;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.apache.spark.storage.RDDInfo;
import scala.jdk.javaapi.CollectionConverters;

/** Reports a context's jobs and stages as they start and end, so that no limit can lose them. */
public final class SparkJobs extends SparkListener {
  private static final int MOST_LISTED = 300;
  private static final AtomicInteger jobCount = new AtomicInteger();

  /** `querySite` is that of the SQL query which the job is a part of, if it is. */
  private record Job(int number, String site, String querySite) {}

  private final Map<Integer, Job> jobs = new HashMap<>();
  private final Map<Integer, Job> jobOfStage = new HashMap<>();
  private final Map<String, String> querySites = new HashMap<>();

  static void startRun() {
    jobCount.set(0);
  }

  static void endRun() {
    Records.send("jobs", "count", jobCount.get());
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionStart query) {
      if (query.description() != null && query.description().matches("\\S+ at .+:\\d+")) {
        querySites.put(String.valueOf(query.executionId()), query.description());
      }
    } else if (event instanceof SparkListenerSQLExecutionEnd query) {
      querySites.remove(String.valueOf(query.executionId()));
      Object plan = query.qe() == null ? null : query.qe().logical();
      if (plan instanceof InsertIntoHadoopFsRelationCommand write) {
        reportWrite(write);
      }
    }
  }

  @Override
  public void onJobStart(SparkListenerJobStart start) {
    StageInfo last = null;
    for (StageInfo stage : CollectionConverters.asJava(start.stageInfos())) {
      last = last == null || stage.stageId() > last.stageId() ? stage : last;
    }
    Properties properties = start.properties() == null ? new Properties() : start.properties();
    // Spark starts some of a query's jobs in threads of its own, which have no useful stack.
    String querySite = querySites.get(properties.getProperty("spark.sql.execution.id"));
    String site = querySite != null ? querySite : last == null ? null : siteOf(last);
    Job job = new Job(jobCount.incrementAndGet(), site, querySite);
    jobs.put(start.jobId(), job);
    if (job.number <= MOST_LISTED) {
      Records.add("job", "number", job.number, "site", site);
      for (StageInfo stage : CollectionConverters.asJava(start.stageInfos())) {
        jobOfStage.put(stage.stageId(), job);
      }
    }
  }

  @Override
  public void onJobEnd(SparkListenerJobEnd end) {
    Job job = jobs.remove(end.jobId());
    boolean hasSucceeded = end.jobResult() == JobSucceeded$.MODULE$;
    if (job == null || job.number > MOST_LISTED && hasSucceeded) {
      return;
    }
    if (job.number > MOST_LISTED) {
      Records.add("job", "number", job.number, "site", job.site);
    }
    Records.add("job-end", "number", job.number, "succeeded", hasSucceeded);
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted submitted) {
    StageInfo stage = submitted.stageInfo();
    Job job = jobOfStage.get(stage.stageId());
    if (job != null) {
      Records.add(
          "stage",
          "job", job.number,
          "number", stage.stageId(),
          "site", job.querySite == null ? siteOf(stage) : job.querySite,
          "tasks", stage.numTasks(),
          "batched", isBatched(stage));
    }
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted completed) {
    StageInfo stage = completed.stageInfo();
    Job job = jobOfStage.remove(stage.stageId());
    TaskMetrics used = stage.taskMetrics();
    if (job != null && used != null) {
      Records.add(
          "stage-end",
          "job", job.number,
          "number", stage.stageId(),
          "succeeded", stage.failureReason().isEmpty(),
          "input_records", used.inputMetrics().recordsRead(),
          "input_bytes", used.inputMetrics().bytesRead(),
          "output_records", used.outputMetrics().recordsWritten(),
          "output_bytes", used.outputMetrics().bytesWritten(),
          "shuffle_read_records", used.shuffleReadMetrics().recordsRead(),
          "shuffle_read_bytes", used.shuffleReadMetrics().totalBytesRead(),
          "shuffle_write_records", used.shuffleWriteMetrics().recordsWritten(),
          "shuffle_write_bytes", used.shuffleWriteMetrics().bytesWritten(),
          "result_bytes", used.resultSize());
    }
  }

  /** Reports a Python worker or daemon that has died, even if the program catches the exception. */
  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    if (end.reason() instanceof ExceptionFailure failure) {
      String stack = failure.toErrorString();
      if (stack.contains("Python worker exited unexpectedly")
          || stack.contains("python.PythonWorkerFactory")) {
        Records.add("lost-worker");
      }
    }
  }

  private static void reportWrite(InsertIntoHadoopFsRelationCommand write) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(CollectionConverters.asJava(write.options()));
    Records.add(
        "write",
        "path", write.outputPath().toUri().getPath(),
        "format", write.fileFormat(),
        "header", "true".equalsIgnoreCase(options.get("header")),
        "separator", options.getOrDefault("sep", options.getOrDefault("delimiter", ",")));
  }

  /** Spark takes its writer of RDDs for the caller, but the stage's RDD knows the real one. */
  private static String siteOf(StageInfo stage) {
    boolean isWriting = stage.name().contains(" at SparkHadoopWriter.scala");
    return isWriting ? stage.rddInfos().head().callSite() : stage.name();
  }

  private static boolean isBatched(StageInfo stage) {
    Set<String> names = new HashSet<>();
    for (RDDInfo each : CollectionConverters.asJava(stage.rddInfos())) {
      names.add(each.name());
    }
    return names.contains("PairwiseRDD")
        || names.contains("ShuffledRDD") && names.contains("PythonRDD");
  }
}
