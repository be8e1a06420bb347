import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class TwoPass {
    public static class CountMap extends Mapper<LongWritable, Text, Text, IntWritable> {
        private final static IntWritable one = new IntWritable(1);

        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            Scanner in = new Scanner(value.toString());
            String doc = in.next();
            in.useDelimiter("[^A-Za-z]+");
            while (in.hasNext()) {
                String w = in.next().toLowerCase();
                if (w.length() < 3) continue;
                if (" the and for ".indexOf(" " + w + " ") >= 0) continue;
                context.write(new Text(w + "@" + doc), one);
            }
        }
    }

    public static class CountReduce extends Reducer<Text, IntWritable, Text, Text> {
        public void reduce(Text key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
            int sum = 0;
            for (IntWritable val : values) sum += val.get();
            context.write(key, new Text(Integer.toString(sum)));
        }
    }

    public static class GroupMap extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] f = value.toString().split("[@\t]");
            // pad so that plain string order is what we want
            context.write(new Text(f[0]), new Text((9999999 - Integer.parseInt(f[2])) + f[1] + ":" + f[2]));
        }
    }

    public static class GroupReduce extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            List<String> rows = new ArrayList<>();
            for (Text val : values) rows.add(val.toString());
            Collections.sort(rows);
            rows.replaceAll(r -> r.substring(7));
            if (rows.size() > 1) context.write(key, new Text(String.join(" ", rows)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job1 = Job.getInstance(conf, "word count");
        job1.setJarByClass(TwoPass.class);
        job1.setMapperClass(CountMap.class);
        job1.setReducerClass(CountReduce.class);
        job1.setMapOutputKeyClass(Text.class);
        job1.setMapOutputValueClass(IntWritable.class);
        job1.setOutputKeyClass(Text.class);
        job1.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job1, new Path(args[0]));
        FileOutputFormat.setOutputPath(job1, new Path(args[1] + "_tmp"));
        job1.waitForCompletion(true);

        Job job = Job.getInstance(conf, "TwoPass");
        job.setJarByClass(TwoPass.class);
        job.setMapperClass(GroupMap.class);
        job.setReducerClass(GroupReduce.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[1] + "_tmp"));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
