import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/**
 * Hadoop's text input, giving many lines as one record.
 *
 * <p>Hadoop still finds the lines, and a mapper's script reads the same bytes. But a task updates
 * its counters and progress for each record, which costs more than reading a line does.
 */
public final class LineBlocks extends TextInputFormat {
  private static final int BLOCK_BYTES = 32 << 10;
  private static final byte[] NEWLINE = {'\n'};

  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return new Reader(super.getRecordReader(split, job, reporter));
  }

  private static final class Reader implements RecordReader<LongWritable, Text> {
    private final RecordReader<LongWritable, Text> lines;
    private final Text line = new Text();

    Reader(RecordReader<LongWritable, Text> lines) {
      this.lines = lines;
    }

    /** Reads a block. Its last line has no newline, since Streaming adds one to each record. */
    @Override
    public boolean next(LongWritable offset, Text block) throws IOException {
      if (!lines.next(offset, block)) {
        return false;
      }
      while (block.getLength() < BLOCK_BYTES && lines.next(offset, line)) {
        block.append(NEWLINE, 0, 1);
        block.append(line.getBytes(), 0, line.getLength());
      }
      return true;
    }

    @Override
    public LongWritable createKey() {
      return lines.createKey();
    }

    @Override
    public Text createValue() {
      return lines.createValue();
    }

    @Override
    public long getPos() throws IOException {
      return lines.getPos();
    }

    @Override
    public float getProgress() throws IOException {
      return lines.getProgress();
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }
}
