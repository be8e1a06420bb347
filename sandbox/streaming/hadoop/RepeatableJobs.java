import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalClientProtocolProvider;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;

/**
 * Hadoop's local runner, giving every job the same id.
 *
 * <p>A reducer fetches the mappers' outputs in the hash order of their task ids, which hold the
 * job's id. With a random id, the order of a key's values, and so a verdict, would be luck.
 */
public final class RepeatableJobs extends LocalClientProtocolProvider {
  @Override
  public ClientProtocol create(Configuration settings) throws IOException {
    if (!settings.get("mapreduce.framework.name", "local").equals("local")) {
      return null;
    }
    return new LocalJobRunner(settings) {
      @Override
      public synchronized JobID getNewJobID() {
        return new JobID("local0", 1);
      }
    };
  }
}
