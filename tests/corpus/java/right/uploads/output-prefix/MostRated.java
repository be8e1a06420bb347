import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

public class MostRated {
    public static class RatingMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
        public void map(LongWritable k, Text v, Context c) throws IOException, InterruptedException {
            if (!v.toString().startsWith("userId")) c.write(new Text(v.toString().split(",")[1]), new IntWritable(1));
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

    public static class CountSide extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable k, Text v, Context c) throws IOException, InterruptedException {
            String[] p = v.toString().split("\t");
            c.write(new Text(p[0]), new Text("N" + p[1]));
        }
    }

    public static class TitleSide extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable k, Text v, Context c) throws IOException, InterruptedException {
            String[] p = v.toString().split(",", 2);
            c.write(new Text(p[0]), new Text("T" + p[1].replace("\"", "")));
        }
    }

    public static class Join extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text k, Iterable<Text> vs, Context c) throws IOException, InterruptedException {
            String title = null, count = null;
            for (Text v : vs) {
                if (v.charAt(0) == 'T') title = v.toString().substring(1);
                else count = v.toString().substring(1);
            }
            if (count != null) c.write(new Text(title), new Text(count));
        }
    }

    public static class SwapMapper extends Mapper<LongWritable, Text, IntWritable, Text> {
        public void map(LongWritable k, Text v, Context c) throws IOException, InterruptedException {
            String[] p = v.toString().split("\t");
            c.write(new IntWritable(-Integer.parseInt(p[1])), new Text(p[0]));
        }
    }

    public static class RankReducer extends Reducer<IntWritable, Text, Text, IntWritable> {
        public void reduce(IntWritable k, Iterable<Text> vs, Context c) throws IOException, InterruptedException {
            TreeSet<String> names = new TreeSet<>();
            for (Text v : vs) names.add(v.toString());
            for (String n : names) c.write(new Text(n), new IntWritable(-k.get()));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        System.out.println("=== job 1 ===");
        Job job = Job.getInstance(conf, "count");
        job.setJarByClass(MostRated.class);
        job.setMapperClass(RatingMapper.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[2] + "job1"));
        job.waitForCompletion(true);

        System.out.println("=== job 2 ===");
        Job join = Job.getInstance(conf, "join");
        join.setJarByClass(MostRated.class);
        join.setReducerClass(Join.class);
        join.setOutputKeyClass(Text.class);
        join.setOutputValueClass(Text.class);
        FileOutputFormat.setOutputPath(join, new Path(args[2] + "job2"));
        MultipleInputs.addInputPath(join, new Path(args[2] + "job1/part-r-00000"), TextInputFormat.class, CountSide.class);
        MultipleInputs.addInputPath(join, new Path(args[1]), TextInputFormat.class, TitleSide.class);
        join.waitForCompletion(true);

        System.out.println("=== job 3 ===");
        Job second = Job.getInstance(conf, "rank");
        second.setJarByClass(MostRated.class);
        second.setMapperClass(SwapMapper.class);
        second.setReducerClass(RankReducer.class);
        second.setMapOutputKeyClass(IntWritable.class);
        second.setMapOutputValueClass(Text.class);
        second.setOutputKeyClass(Text.class);
        second.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(second, new Path(args[2] + "job2/part-r-00000"));
        FileOutputFormat.setOutputPath(second, new Path(args[2] + "job3"));
        System.exit(second.waitForCompletion(true) ? 0 : 1);
    }
}
