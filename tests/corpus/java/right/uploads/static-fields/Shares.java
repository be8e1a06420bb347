import java.io.IOException;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

public class Shares {
    static int least;
    static int grandTotal = 0;

    public static class Big extends Mapper<Object, Text, Text, IntWritable> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            String[] f = value.toString().split(",");
            if (!f[3].matches("\\d+") || Integer.parseInt(f[3]) < least) return;
            grandTotal += Integer.parseInt(f[3]);
            context.write(new Text(f[1]), new IntWritable(Integer.parseInt(f[3])));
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

    public static class Percent extends Mapper<Object, Text, Text, IntWritable> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            String[] f = value.toString().split("\t");
            context.write(new Text(f[0]), new IntWritable(100 * Integer.parseInt(f[1]) / grandTotal));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        least = Integer.parseInt(args[2]);
        Job job = Job.getInstance(conf, "Shares");
        job.setJarByClass(Shares.class);
        job.setMapperClass(Big.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1] + "/sums"));
        job.waitForCompletion(true);
        Job job2 = Job.getInstance(conf, "Shares");
        job2.setJarByClass(Shares.class);
        job2.setMapperClass(Percent.class);
        job2.setOutputKeyClass(Text.class);
        job2.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job2, new Path(args[1] + "/sums"));
        FileOutputFormat.setOutputPath(job2, new Path(args[1] + "/final"));
        job2.waitForCompletion(true);
    }
}
