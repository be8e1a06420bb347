package mapgrade;

import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;

/** Hadoop's sort buffer, telling the task's watch what the mapper writes to it. */
public final class WatchedCollector<K, V> implements MapOutputCollector<K, V> {
  private static final String KEY = "mapreduce.job.map.output.collector.class";

  private MapOutputCollector<K, V> own;
  private TaskWatch task;

  static void wrap(JobConf job) {
    Wrapping.wrap(job, KEY, MapTask.MapOutputBuffer.class, WatchedCollector.class);
  }

  @Override
  public void init(Context context) throws IOException, ClassNotFoundException {
    task = JobWatch.taskOf(context.getJobConf());
    own = Wrapping.newWrapped(context.getJobConf(), KEY);
    own.init(context);
  }

  @Override
  public synchronized void collect(K key, V value, int partition)
      throws IOException, InterruptedException {
    own.collect(key, value, partition);
    task.written.add(() -> Shown.line(key, value));
  }

  @Override
  public void flush() throws IOException, InterruptedException, ClassNotFoundException {
    own.flush();
  }

  @Override
  public void close() throws IOException, InterruptedException {
    own.close();
  }
}
