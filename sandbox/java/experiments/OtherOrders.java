package mapgrade.experiments;

import java.io.IOException;
import java.util.Map;
import mapgrade.Experiment;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.apache.hadoop.util.ReflectionUtils;

/** Gives reducers each key's values in another order. Option `order`: see {@link Reordered}. */
public final class OtherOrders implements Experiment {
  private static final String ORDER = "mapgrade.experiments.order";
  private static final String SHUFFLE = "mapgrade.experiments.shuffle";

  private final String order;

  public OtherOrders(Map<String, String> options) {
    order = options.get("order");
  }

  @Override
  public void beforeJob(int number, JobConf job) {
    job.set(ORDER, order);
    job.set(SHUFFLE, job.get(MRConfig.SHUFFLE_CONSUMER_PLUGIN, Shuffle.class.getName()));
    job.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, ReorderingShuffle.class.getName());
  }

  /** The job's own shuffle, with its sorted records reordered on their way to the reducer. */
  public static final class ReorderingShuffle<K, V> implements ShuffleConsumerPlugin<K, V> {
    private ShuffleConsumerPlugin<K, V> shuffle;
    private JobConf job;

    @Override
    @SuppressWarnings("unchecked")
    public void init(ShuffleConsumerPlugin.Context<K, V> context) {
      job = context.getJobConf();
      Class<?> type = job.getClass(SHUFFLE, Shuffle.class);
      shuffle = (ShuffleConsumerPlugin<K, V>) ReflectionUtils.newInstance(type, job);
      shuffle.init(context);
    }

    @Override
    public RawKeyValueIterator run() throws IOException, InterruptedException {
      return new Reordered(shuffle.run(), job, Reordered.Order.valueOf(job.get(ORDER)));
    }

    @Override
    public void close() {
      shuffle.close();
    }
  }
}
