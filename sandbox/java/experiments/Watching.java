package mapgrade.experiments;

import java.util.Map;
import java.util.Set;
import mapgrade.Experiment;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Stands between Hadoop and a job's mapper and reducer, to note what they do with their input.
 *
 * <p>Option `changes` lists {@link Change}s to make as well, and `only` limits them to one class.
 * Jobs of the old interface are left alone.
 */
public final class Watching implements Experiment {
  /** Ways of being kinder than Hadoop is. */
  enum Change {
    COPY_MAP_VALUES,
    COPY_REDUCE_KEYS,
    COPY_REDUCE_VALUES,
    REPLAY_VALUES
  }

  private static final String PREFIX = "mapgrade.experiments.";
  private static final String CHANGES = PREFIX + "changes";
  private static final String CHANGED_CLASS = PREFIX + "changed-class";

  private final Map<String, String> options;

  public Watching(Map<String, String> options) {
    this.options = options;
  }

  @Override
  public void beforeJob(int number, JobConf job) {
    job.set(CHANGES, options.getOrDefault("changes", ""));
    job.set(CHANGED_CLASS, options.getOrDefault("only", ""));
    replace(job, MRJobConfig.MAP_CLASS_ATTR, WatchedMapper.class);
    replace(job, MRJobConfig.REDUCE_CLASS_ATTR, WatchedReducer.class);
  }

  private static void replace(JobConf job, String key, Class<?> watcher) {
    if (job.get(key) != null) {
      job.set(PREFIX + key, job.get(key));
      job.set(key, watcher.getName());
    }
  }

  /** Makes the mapper or reducer that the job had under this key. */
  static Object newOriginal(Configuration job, String key) {
    return ReflectionUtils.newInstance(job.getClass(PREFIX + key, null), job);
  }

  static boolean isWanted(Change change, Object task, Configuration job) {
    String only = job.get(CHANGED_CLASS, "");
    return (only.isEmpty() || only.equals(task.getClass().getName()))
        && Set.of(job.getTrimmedStrings(CHANGES)).contains(change.name());
  }

  static Object copy(Object object, Configuration job) {
    if (!(object instanceof Writable) || object instanceof NullWritable) {
      return object;
    }
    return WritableUtils.clone((Writable) object, job);
  }
}
