import java.io.IOException;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;
import org.apache.hadoop.util.*;

public class LongWords extends Configured implements Tool {
    public static class Filter extends Mapper<LongWritable, Text, Text, IntWritable> {
        int shortest;

        protected void setup(Context context) {
            shortest = context.getConfiguration().getInt("words.shortest", 1);
        }

        protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            for (String w : value.toString().split(" "))
                if (w.length() >= shortest) context.write(new Text(w), new IntWritable(1));
        }
    }

    public static class SumReducer extends Reducer<Text, IntWritable, Text, IntWritable> {
        @Override
        public void reduce(Text key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
            int total = 0;
            for (IntWritable v : values) total += v.get();
            context.write(key, new IntWritable(total));
        }
    }

    public int run(String[] args) throws Exception {
        Job job = Job.getInstance(getConf(), "LongWords");
        job.setJarByClass(LongWords.class);
        job.setMapperClass(Filter.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        return job.waitForCompletion(false) ? 0 : 1;
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new LongWords(), args));
    }
}
