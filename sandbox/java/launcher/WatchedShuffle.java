package mapgrade;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.apache.hadoop.util.Progress;

/** Hadoop's shuffle, keeping the bytes of the first records that the reducer reads. */
public final class WatchedShuffle<K, V> implements ShuffleConsumerPlugin<K, V> {
  private static final String KEY = "mapreduce.job.reduce.shuffle.consumer.plugin.class";
  private static final int MOST_BYTES = 1 << 20;

  private final List<byte[]> keysAndValues = new ArrayList<>();
  private int keptBytes;
  private ShuffleConsumerPlugin<K, V> own;
  private TaskWatch task;

  static void wrap(JobConf job) {
    Wrapping.wrap(job, KEY, Shuffle.class, WatchedShuffle.class);
  }

  @Override
  public void init(Context<K, V> context) {
    JobConf job = context.getJobConf();
    task = JobWatch.taskOf(job);
    task.decodeRead = () -> decode(job);
    own = Wrapping.newWrapped(job, KEY);
    own.init(context);
  }

  @Override
  public RawKeyValueIterator run() throws IOException, InterruptedException {
    RawKeyValueIterator records = own.run();
    return new RawKeyValueIterator() {
      @Override
      public boolean next() throws IOException {
        boolean hasRead = records.next();
        if (hasRead && task.read.count++ < task.read.most && keptBytes < MOST_BYTES) {
          keep(getKey());
          keep(getValue());
        }
        return hasRead;
      }

      @Override
      public DataInputBuffer getKey() throws IOException {
        return records.getKey();
      }

      @Override
      public DataInputBuffer getValue() throws IOException {
        return records.getValue();
      }

      @Override
      public Progress getProgress() {
        return records.getProgress();
      }

      @Override
      public void close() throws IOException {
        records.close();
      }
    };
  }

  @Override
  public void close() {
    own.close();
  }

  private void keep(DataInputBuffer buffer) {
    byte[] bytes = Arrays.copyOfRange(buffer.getData(), buffer.getPosition(), buffer.getLength());
    keysAndValues.add(bytes);
    keptBytes += bytes.length;
  }

  private void decode(JobConf job) {
    try {
      SerializationFactory formats = new SerializationFactory(job);
      Deserializer<?> keys = formats.getDeserializer(job.getMapOutputKeyClass());
      Deserializer<?> values = formats.getDeserializer(job.getMapOutputValueClass());
      for (int at = 0; at < keysAndValues.size(); at += 2) {
        Object key = decoded(keys, keysAndValues.get(at));
        task.read.first.add(Shown.line(key, decoded(values, keysAndValues.get(at + 1))));
      }
    } catch (Exception | LinkageError | VirtualMachineError error) {
      return; // the program's writable is at fault, and the job has met that too
    }
  }

  private static Object decoded(Deserializer<?> format, byte[] bytes) throws IOException {
    format.open(new ByteArrayInputStream(bytes));
    return format.deserialize(null);
  }
}
