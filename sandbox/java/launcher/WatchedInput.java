package mapgrade;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** A job's own input format, telling the task's watch of each record. */
public final class WatchedInput<K, V> extends InputFormat<K, V> {
  static final String KEY = "mapreduce.job.inputformat.class";

  static void wrap(Configuration job) {
    Wrapping.wrap(job, KEY, TextInputFormat.class, WatchedInput.class);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException, InterruptedException {
    return own(job).getSplits(job);
  }

  @Override
  public RecordReader<K, V> createRecordReader(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    TaskWatch task = JobWatch.taskOf(context.getConfiguration());
    Splits.describe(split, task);
    return new Reader<>(own(context).createRecordReader(split, context), task);
  }

  private InputFormat<K, V> own(JobContext job) {
    return Wrapping.newWrapped(job.getConfiguration(), KEY);
  }

  /** Makes no call of its own, since a program's reader may count on how often it is called. */
  private static final class Reader<K, V> extends RecordReader<K, V> {
    private final RecordReader<K, V> own;
    private final TaskWatch task;
    private K key;

    Reader(RecordReader<K, V> own, TaskWatch task) {
      this.own = own;
      this.task = task;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context)
        throws IOException, InterruptedException {
      own.initialize(split, context);
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      task.leaveRecord();
      return own.nextKeyValue();
    }

    @Override
    public K getCurrentKey() throws IOException, InterruptedException {
      key = own.getCurrentKey();
      return key;
    }

    @Override
    public V getCurrentValue() throws IOException, InterruptedException {
      V value = own.getCurrentValue();
      task.enterRecord(key, value);
      return value;
    }

    @Override
    public float getProgress() throws IOException, InterruptedException {
      return own.getProgress();
    }

    @Override
    public void close() throws IOException {
      own.close();
    }
  }
}
