package mapgrade;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.apache.hadoop.security.Credentials;

/**
 * Hadoop's local runner, made repeatable and watched.
 *
 * <p>A job runs to its end while it is being submitted, so nothing polls and no two jobs race. Its
 * id is its number: a reducer fetches the mappers' outputs in the hash order of their ids, so with
 * a random one the order of a key's values, and thus a verdict, would be luck.
 */
public final class JobRunner extends LocalJobRunner {
  private static final Object ONE_JOB_AT_A_TIME = new Object();

  private final Configuration programsSettings;
  private JobWatch watch;

  private JobRunner(Configuration settings) throws IOException {
    super(settings);
    programsSettings = settings;
  }

  /** Hadoop asks for an id just before it splits the input, which is the last time for changes. */
  @Override
  public synchronized JobID getNewJobID() {
    watch = new JobWatch(MainRun.current, (JobConf) programsSettings);
    return new JobID("local0", watch.number);
  }

  @Override
  public JobStatus submitJob(JobID id, String folder, Credentials credentials) throws IOException {
    JobStatus status;
    synchronized (ONE_JOB_AT_A_TIME) {
      watch.start();
      try {
        status = super.submitJob(id, folder, credentials);
        awaitEnd(org.apache.hadoop.mapred.JobID.downgrade(id));
        watch.finish(status.getState() == JobStatus.State.SUCCEEDED, getJobCounters(id));
      } finally {
        watch.close();
      }
    }
    if (status.getState() != JobStatus.State.SUCCEEDED) {
      // The verdict is settled, whatever main would make of it.
      MainRun.current.endAndStay(watch::reportFailure);
    }
    return status;
  }

  private void awaitEnd(JobID id) throws IOException {
    try {
      Field jobs = LocalJobRunner.class.getDeclaredField("jobs");
      jobs.setAccessible(true);
      ((Thread) ((Map<?, ?>) jobs.get(this)).get(id)).join();
    } catch (ReflectiveOperationException | InterruptedException error) {
      throw new IOException(error);
    }
  }

  /** Takes every job, whichever framework or cluster the program asks for. */
  public static final class Provider extends ClientProtocolProvider {
    @Override
    public ClientProtocol create(Configuration settings) throws IOException {
      settings.setInt("mapreduce.job.maps", 1); // as stock local mode does
      return new JobRunner(settings);
    }

    @Override
    public ClientProtocol create(InetSocketAddress address, Configuration settings)
        throws IOException {
      return create(settings);
    }

    @Override
    public void close(ClientProtocol client) {}
  }
}
