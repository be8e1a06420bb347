package mapgrade.experiments;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;

/** Runs the job's own reducer on {@link WatchedValues}. If it crashes, notes what it had read. */
public final class WatchedReducer extends WrappedReducer<Object, Object, Object, Object> {
  private Reducer<Object, Object, Object, Object> reducer;
  private WatchedValues values;

  @Override
  @SuppressWarnings("unchecked")
  public void run(Reducer<Object, Object, Object, Object>.Context real)
      throws IOException, InterruptedException {
    reducer =
        (Reducer<Object, Object, Object, Object>)
            Watching.newOriginal(real.getConfiguration(), MRJobConfig.REDUCE_CLASS_ATTR);
    try {
      reducer.run(new WatchedContext(real));
    } catch (IOException | RuntimeException crash) {
      if (values != null) {
        values.recordAsCrashInput();
      }
      throw crash;
    }
  }

  private final class WatchedContext
      extends WrappedReducer<Object, Object, Object, Object>.Context {
    private final Configuration job;
    private final boolean copiesKeys;
    private final boolean copiesValues;
    private final boolean replays;

    WatchedContext(ReduceContext<Object, Object, Object, Object> real) {
      super(real);
      job = real.getConfiguration();
      copiesKeys = Watching.isWanted(Watching.Change.COPY_REDUCE_KEYS, reducer, job);
      copiesValues = Watching.isWanted(Watching.Change.COPY_REDUCE_VALUES, reducer, job);
      replays = Watching.isWanted(Watching.Change.REPLAY_VALUES, reducer, job);
    }

    @Override
    public boolean nextKey() throws IOException, InterruptedException {
      values = null; // a crash between keys, or in `cleanup`, belongs to no key
      if (!super.nextKey()) {
        return false;
      }
      values =
          new WatchedValues(super.getCurrentKey(), super.getValues(), copiesValues, replays, job);
      return true;
    }

    @Override
    public Object getCurrentKey() throws IOException, InterruptedException {
      return copiesKeys ? Watching.copy(super.getCurrentKey(), job) : super.getCurrentKey();
    }

    @Override
    public Iterable<Object> getValues() throws IOException, InterruptedException {
      return values == null ? super.getValues() : values;
    }
  }
}
