import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class TwoJobs {
    // job 1: (origin,carrier) -> sum and count
    public static class Mapper1 extends Mapper<LongWritable, Text, Text, IntWritable> {
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] words = value.toString().trim().split(",");
            if (words[1].equals("carrier")) return;
            if (Integer.parseInt(words[5]) == 1) return;
            if (words[4].equals("")) return;
            int late = Integer.parseInt(words[4]);
            if (late < 0) late = 0;
            context.write(new Text(words[2].toUpperCase() + "\t" + words[1]), new IntWritable(late));
        }
    }

    public static class Reducer1 extends Reducer<Text, IntWritable, Text, Text> {
        public void reduce(Text key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
            int sum = 0;
            int count = 0;
            for (IntWritable val : values) {
                sum += val.get();
                count++;
            }
            context.write(key, new Text(sum + "\t" + count));
        }
    }

    // job 2: origin -> answer
    public static class Mapper2 extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] words = value.toString().split("\t", 2);
            context.write(new Text(words[0]), new Text(words[1]));
        }
    }

    public static class Reducer2 extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            int flights = 0;
            double minutes = 0, max = 0;
            String carrier = "ZZZ";
            for (Text val : values) {
                String[] words = val.toString().split("\t");
                double sum = Double.parseDouble(words[1]);
                int count = Integer.parseInt(words[2]);
                flights += count;
                minutes += sum;
                if (sum / count > max || (sum / count == max && words[0].compareTo(carrier) < 0)) {
                    max = sum / count;
                    carrier = words[0];
                }
            }
            if (flights >= 3) context.write(key, new Text(flights + "\t" + String.format("%.2f", minutes / flights) + "\t" + carrier));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job1 = Job.getInstance(conf, "twojobs");
        job1.setJarByClass(TwoJobs.class);
        job1.setMapperClass(Mapper1.class);
        job1.setReducerClass(Reducer1.class);
        job1.setMapOutputKeyClass(Text.class);
        job1.setMapOutputValueClass(IntWritable.class);
        job1.setOutputKeyClass(Text.class);
        job1.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job1, new Path(args[0]));
        FileOutputFormat.setOutputPath(job1, new Path(args[1] + "_tmp"));
        job1.waitForCompletion(true);

        Job job = Job.getInstance(conf, "twojobs");
        job.setJarByClass(TwoJobs.class);
        job.setMapperClass(Mapper2.class);
        job.setReducerClass(Reducer2.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Text.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[1] + "_tmp"));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
