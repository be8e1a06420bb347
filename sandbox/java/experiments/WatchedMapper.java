package mapgrade.experiments;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;

/** Runs the job's own mapper, and checks that what it writes can be read back. */
public final class WatchedMapper extends WrappedMapper<Object, Object, Object, Object> {
  @Override
  @SuppressWarnings("unchecked")
  public void run(Mapper<Object, Object, Object, Object>.Context real)
      throws IOException, InterruptedException {
    Configuration job = real.getConfiguration();
    var mapper =
        (Mapper<Object, Object, Object, Object>)
            Watching.newOriginal(job, MRJobConfig.MAP_CLASS_ATTR);
    boolean copies = Watching.isWanted(Watching.Change.COPY_MAP_VALUES, mapper, job);
    // With no reducer, nothing that the mapper writes need ever be read back.
    boolean isShuffled = real.getNumReduceTasks() > 0;
    RoundTrips roundTrips = new RoundTrips(job);
    mapper.run(
        new WrappedMapper<Object, Object, Object, Object>.Context(real) {
          @Override
          public Object getCurrentValue() throws IOException, InterruptedException {
            return copies ? Watching.copy(real.getCurrentValue(), job) : real.getCurrentValue();
          }

          @Override
          public void write(Object key, Object value) throws IOException, InterruptedException {
            if (isShuffled) {
              roundTrips.check(key);
              roundTrips.check(value);
            }
            real.write(key, value);
          }
        });
  }
}
