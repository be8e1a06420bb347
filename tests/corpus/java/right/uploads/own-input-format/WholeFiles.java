import org.apache.commons.io.IOUtils;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

public class WholeFiles extends FileInputFormat<Text, Text> {
    @Override
    protected boolean isSplitable(JobContext context, Path file) { return false; }

    @Override
    public RecordReader<Text, Text> createRecordReader(InputSplit ignored, TaskAttemptContext unused) {
        return new RecordReader<Text, Text>() {
            Text name, content;
            boolean given;

            public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
                Path path = ((FileSplit) split).getPath();
                name = new Text(path.getName());
                try (FSDataInputStream in = path.getFileSystem(context.getConfiguration()).open(path)) {
                    content = new Text(IOUtils.toString(in, "UTF-8"));
                }
            }

            public boolean nextKeyValue() { return !given && (given = true); }
            public Text getCurrentKey() { return name; }
            public Text getCurrentValue() { return content; }
            public float getProgress() { return given ? 1 : 0; }
            public void close() {}
        };
    }
}
