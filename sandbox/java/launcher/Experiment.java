package mapgrade;

import org.apache.hadoop.mapred.JobConf;

/**
 * Looks at a program's jobs, or changes them, for a diagnosis or another schedule.
 *
 * <p>It needs a public constructor that takes its options, as a map of strings. Each run of main
 * has a new one. It reports through {@link Records#add}.
 */
public interface Experiment {
  /** Called before the job's input is split. The program never sees the changes. */
  default void beforeJob(int number, JobConf job) throws Exception {}

  /** Called once the job has ended, with the settings that it ran under. */
  default void afterJob(int number, JobConf job, boolean succeeded) throws Exception {}
}
