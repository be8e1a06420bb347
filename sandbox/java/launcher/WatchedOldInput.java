package mapgrade;

import java.io.IOException;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/** As {@link WatchedInput}, for the old API. */
public final class WatchedOldInput<K, V> implements InputFormat<K, V> {
  static final String KEY = "mapred.input.format.class";

  static void wrap(JobConf job) {
    Wrapping.wrap(job, KEY, TextInputFormat.class, WatchedOldInput.class);
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int count) throws IOException {
    return own(job).getSplits(job, count);
  }

  @Override
  public RecordReader<K, V> getRecordReader(InputSplit split, JobConf job, Reporter reporter)
      throws IOException {
    TaskWatch task = JobWatch.taskOf(job);
    Splits.describe(split, task);
    return new Reader<>(own(job).getRecordReader(split, job, reporter), task);
  }

  private InputFormat<K, V> own(JobConf job) {
    return Wrapping.newWrapped(job, KEY);
  }

  private static final class Reader<K, V> implements RecordReader<K, V> {
    private final RecordReader<K, V> own;
    private final TaskWatch task;

    Reader(RecordReader<K, V> own, TaskWatch task) {
      this.own = own;
      this.task = task;
    }

    @Override
    public boolean next(K key, V value) throws IOException {
      task.leaveRecord();
      boolean hasRead = own.next(key, value);
      if (hasRead) {
        task.enterRecord(key, value);
      }
      return hasRead;
    }

    @Override
    public K createKey() {
      return own.createKey();
    }

    @Override
    public V createValue() {
      return own.createValue();
    }

    @Override
    public long getPos() throws IOException {
      return own.getPos();
    }

    @Override
    public float getProgress() throws IOException {
      return own.getProgress();
    }

    @Override
    public void close() throws IOException {
      own.close();
    }
  }
}
