package mapgrade;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/**
 * Listens to the local runner's log, which is the only place where it tells of a task's start and
 * end, of the exception that failed a job, and of the links that the distributed cache needs.
 */
final class JobLog extends AppenderSkeleton {
  private static final List<String> LOGGERS =
      List.of(
          "org.apache.hadoop.mapred.LocalJobRunner",
          "org.apache.hadoop.mapred.LocalDistributedCacheManager");

  volatile Throwable failure;
  private final JobWatch job;
  private final List<Path> links = new ArrayList<>();

  JobLog(JobWatch job) {
    this.job = job;
  }

  /** Starts to listen, whatever the program has done to the log's settings. */
  void listen() {
    LogManager.getLoggerRepository().setThreshold(Level.ALL);
    for (String name : LOGGERS) {
      Logger logger = Logger.getLogger(name);
      logger.setLevel(Level.INFO);
      logger.setAdditivity(false);
      logger.addAppender(this);
    }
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
    } else if (parts[0].equals("Creating symlink")) {
      link(parts[1].split(" <- ", 2));
    }
  }

  /** Makes a link for which Hadoop is about to start `ln`, which the jail refuses. */
  private void link(String[] targetAndLink) {
    try {
      links.add(Files.createSymbolicLink(Paths.get(targetAndLink[1]), Paths.get(targetAndLink[0])));
    } catch (IOException error) { // Hadoop, too, goes on without it
      error.printStackTrace();
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      for (String name : LOGGERS) {
        Logger.getLogger(name).setLevel(Level.OFF);
        Logger.getLogger(name).removeAppender(this);
      }
      links.forEach(link -> link.toFile().delete());
    }
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }
}
