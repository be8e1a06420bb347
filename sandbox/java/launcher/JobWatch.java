package mapgrade;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;

/** Follows one job from its submission to its end, and reports on it. */
final class JobWatch {
  private static final int TRACED_TASKS = 40;
  private static final int LISTED_INPUTS = 250;

  /** The job that is running, if one is. */
  static volatile JobWatch current;

  final int number;
  final int tracedLines;
  private final MainRun run;
  private final JobConf programsSettings;
  private final Map<String, String> original;
  private final Map<String, String> classes;
  private final JobConf settings;
  private final Thread submitter = Thread.currentThread();
  private final SortedMap<TaskID, TaskWatch> tasks = new ConcurrentSkipListMap<>();
  private final JobLog log = new JobLog(this);
  private final CacheLinks cacheLinks = new CacheLinks();

  /** Changes the job's settings, until {@link #start}. */
  JobWatch(MainRun run, JobConf job) {
    this.run = run;
    number = run.jobCount.incrementAndGet();
    tracedLines = run.request.number("traced_lines");
    programsSettings = job;
    original = entriesOf(job);
    classes = JobSettings.classes(job);
    JobSettings.tune(job, run.request.number("map_threads"));
    forEachExperiment(experiment -> experiment.beforeJob(number, job));
    if (job.getUseNewMapper()) {
      WatchedInput.wrap(job);
    } else {
      WatchedOldInput.wrap(job);
    }
    if (tracedLines > 0) {
      WatchedCollector.wrap(job);
      WatchedShuffle.wrap(job);
    }
    settings = new JobConf(job);
  }

  /** Gives the program its settings back, now that Hadoop has a copy: it may use them again. */
  void start() throws IOException {
    cacheLinks.make(programsSettings);
    Map<String, String> changed = entriesOf(settings);
    Set<String> keys = new HashSet<>(original.keySet());
    keys.addAll(changed.keySet());
    for (String key : keys) {
      if (!original.containsKey(key)) {
        programsSettings.unset(key);
      } else if (!Objects.equals(original.get(key), changed.get(key))) {
        programsSettings.set(key, original.get(key));
      }
    }
    List<String> inputs = new ArrayList<>();
    JobSettings.inputs(settings).stream()
        .limit(LISTED_INPUTS)
        .forEach(input -> inputs.add(JobSettings.plain(input)));
    boolean isDescribed = Records.add(
        "job",
        "number", number,
        "name", settings.getJobName(),
        "reducers", settings.getNumReduceTasks(),
        "input", inputs,
        "output", output() == null ? null : JobSettings.plain(output()),
        "role", classes.keySet(),
        "class", classes.values());
    if (!isDescribed) { // that each job began, and how it ended, bears on the verdict
      Records.send("job", "number", number);
    }
    current = this;
    log.listen();
  }

  void finish(boolean succeeded, Counters counters) {
    List<String> names = new ArrayList<>();
    List<Long> values = new ArrayList<>();
    for (CounterGroup group : counters) {
      boolean isHadoops = group.getName().startsWith("org.apache.hadoop.");
      for (Counter counter : group) {
        if (!isHadoops && !group.getName().equals("Shuffle Errors")) {
          names.add(group.getName() + ": " + counter.getName());
          values.add(counter.getValue());
        } else if (counter.getName().matches(".*_(RECORDS|GROUPS)")) {
          names.add(counter.getName());
          values.add(counter.getValue());
        }
      }
    }
    if (!Records.add(
        "job-end", "number", number, "succeeded", succeeded, "counter", names, "value", values)) {
      Records.send("job-end", "number", number, "succeeded", succeeded);
    }
    OpenStreams.flushAll(); // on a cluster, the tasks' JVMs have ended by now
    if (tracedLines > 0) {
      Path written = succeeded ? output() : null;
      tasks.values().stream().limit(TRACED_TASKS).forEach(task -> task.report(settings, written));
    }
    forEachExperiment(experiment -> experiment.afterJob(number, settings, succeeded));
  }

  void close() {
    log.close();
    cacheLinks.remove();
    current = null;
  }

  void reportFailure() {
    reportAsThrown(log.failure);
  }

  /** Reports that a task has called System.exit, which on a cluster fails it. */
  void reportExit() {
    reportAsThrown(null);
  }

  boolean isSubmitter(Thread thread) {
    return thread == submitter;
  }

  TaskWatch task(TaskAttemptID attempt) {
    return tasks.computeIfAbsent(attempt.getTaskID(), id -> new TaskWatch(this, id));
  }

  /** Finds the watch of the task whose settings these are. */
  static TaskWatch taskOf(Configuration task) {
    return current.task(TaskAttemptID.forName(task.get("mapreduce.task.attempt.id")));
  }

  private void reportAsThrown(Throwable failure) {
    TaskWatch task = tasks.values().stream().filter(each -> !each.isDone).findFirst().orElse(null);
    Thrown.report(
        failure,
        "job", number,
        "phase", task == null ? "submit" : task.phase(),
        "input_line", task == null ? null : task.currentLine(),
        "input_file", task == null ? null : task.source);
  }

  private Path output() {
    String folder = settings.get(JobSettings.OUTPUT);
    return folder == null ? null : new Path(folder);
  }

  private interface Step {
    void take(Experiment experiment) throws Exception;
  }

  private void forEachExperiment(Step step) {
    for (Experiment experiment : run.experiments) {
      try {
        step.take(experiment);
      } catch (Exception | LinkageError error) {
        Records.add("experiment-error", "error", error);
      }
    }
  }

  private static Map<String, String> entriesOf(Configuration job) {
    Map<String, String> entries = new HashMap<>();
    job.forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
    return entries;
  }
}
