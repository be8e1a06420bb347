package mapgrade;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;

/** What one task has read and written, and the record that it is working on. */
final class TaskWatch {
  final Lines read;
  final Lines written;
  volatile boolean isDone;
  /** The file that a map task reads, and its mapper if each input has its own. */
  String source;
  String mapper;
  /** Fills in `read`. It calls the program's classes, so it waits until the job has ended. */
  Runnable decodeRead = () -> {};

  private final JobWatch job;
  private final TaskID id;
  /** A copy, since a mapper may change the object that it was given. */
  private final Text text = new Text();
  private Object key;
  private Object value;
  private boolean isInRecord;

  TaskWatch(JobWatch job, TaskID id) {
    this.job = job;
    this.id = id;
    read = new Lines(job.tracedLines);
    written = new Lines(job.tracedLines);
  }

  String phase() {
    return id.getTaskType() == TaskType.MAP ? "map" : "reduce";
  }

  void leaveRecord() {
    isInRecord = false;
  }

  /** Notes the record that the mapper is being given. */
  void enterRecord(Object newKey, Object newValue) {
    if (isInRecord) {
      return;
    }
    isInRecord = true;
    key = newKey;
    value = newValue;
    if (newValue instanceof Text) {
      text.set((Text) newValue);
      value = text;
    }
    read.add(this::currentLine);
  }

  /** Gives the record that the mapper has in hand, if any. A line is shown without its offset. */
  String currentLine() {
    boolean isOffset = key instanceof LongWritable && value == text;
    return isInRecord ? Shown.line(isOffset ? null : key, value) : null;
  }

  /** Reports it. `output` is the folder to which the job has written, if it has. */
  void report(JobConf settings, Path output) {
    decodeRead.run();
    boolean isLast = id.getTaskType() == TaskType.REDUCE || settings.getNumReduceTasks() == 0;
    if (isLast && output != null) {
      OutputLines.read(settings, output, id, written);
    }
    Records.add(
        "task",
        "job", job.number,
        "phase", phase(),
        "succeeded", isDone,
        "source", source,
        "mapper", mapper,
        "read_count", read.count,
        "read", read.first,
        "written_count", written.count,
        "written", written.first);
  }

  /** A count of records, with the first few as text. */
  static final class Lines {
    final List<String> first = new ArrayList<>();
    final int most;
    long count;

    Lines(int most) {
      this.most = most;
    }

    void add(Supplier<String> line) {
      if (count++ < most) {
        first.add(line.get());
      }
    }
  }
}
