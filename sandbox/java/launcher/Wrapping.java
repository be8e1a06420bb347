package mapgrade;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ReflectionUtils;

/** Puts a class of ours in the place of one that a job names, and finds the job's own again. */
final class Wrapping {
  private static final String PREFIX = "mapgrade.wrapped.";

  static void wrap(Configuration job, String key, Class<?> usual, Class<?> wrapper) {
    String own = job.get(key, usual.getName());
    if (!own.equals(wrapper.getName())) { // as it is if an earlier submission of this job failed
      job.set(PREFIX + key, own);
      job.set(key, wrapper.getName());
    }
  }

  @SuppressWarnings("unchecked")
  static <T> T newWrapped(Configuration job, String key) {
    return (T) ReflectionUtils.newInstance(job.getClass(PREFIX + key, null), job);
  }
}
