import java.io.*;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

public class Lengths {
    public static class TextArrayWritable extends ArrayWritable {
        public TextArrayWritable() { super(Text.class); }
    }

    public static class M extends Mapper<Object, Text, Text, TextArrayWritable> {
        public void map(Object k, Text v, Context c) throws IOException, InterruptedException {
            TextArrayWritable pair = new TextArrayWritable();
            pair.set(new Text[] {new Text("length"), new Text("" + v.getLength())});
            c.write(v, pair);
        }
    }

    public static class R extends Reducer<Text, TextArrayWritable, Text, Text> {
        public void reduce(Text k, Iterable<TextArrayWritable> vs, Context c) throws IOException, InterruptedException {
            for (TextArrayWritable v : vs) {
                Text[] pair = (Text[]) v.toArray();
                c.write(k, new Text(pair[1] + " " + v + " " + v.toStrings()[0]));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Job job = Job.getInstance();
        job.setJarByClass(Lengths.class);
        job.setMapperClass(M.class);
        job.setReducerClass(R.class);
        job.setOutputKeyClass(Text.class);
        job.setMapOutputValueClass(TextArrayWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        job.waitForCompletion(true);
    }
}
