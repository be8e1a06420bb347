package mapgrade;

import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/**
 * Listens to the local runner's log, which is the only place where it tells of a task's start and
 * end, and of the exception that failed a job.
 */
final class JobLog extends AppenderSkeleton {
  private static final Logger LOGGER = Logger.getLogger(LocalJobRunner.class);

  volatile Throwable failure;
  private final JobWatch job;

  JobLog(JobWatch job) {
    this.job = job;
  }

  /** Starts to listen, whatever the program has done to the log's settings. */
  void listen() {
    LOGGER.getLoggerRepository().setThreshold(Level.ALL);
    LOGGER.setLevel(Level.INFO);
    LOGGER.setAdditivity(false);
    LOGGER.addAppender(this);
  }

  @Override
  protected void append(LoggingEvent event) {
    if (event.getThrowableInformation() != null && failure == null) {
      MainRun.current.freeReserve();
      failure = event.getThrowableInformation().getThrowable();
    }
    String[] parts = String.valueOf(event.getMessage()).split(": ", 2);
    if (parts[0].equals("Starting task")) {
      job.task(TaskAttemptID.forName(parts[1]));
    } else if (parts[0].equals("Finishing task")) {
      job.task(TaskAttemptID.forName(parts[1])).isDone = true;
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      LOGGER.setLevel(Level.OFF);
      LOGGER.removeAppender(this);
    }
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }
}
