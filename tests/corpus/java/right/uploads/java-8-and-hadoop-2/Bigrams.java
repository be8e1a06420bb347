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
import org.apache.hadoop.fs.FileUtil;
import org.mortbay.log.Log;
import javafx.util.Pair;

public class Bigrams {
    public static class M extends Mapper<LongWritable, Text, Text, IntWritable> {
        public void map(LongWritable k, Text v, Context c) throws IOException, InterruptedException {
            String[] w = v.toString().split(" ");
            Map<Pair<String, String>, Integer> seen = new HashMap<>();
            for (int i = 1; i < w.length; i++) seen.merge(new Pair<>(w[i - 1], w[i]), 1, Integer::sum);
            //Log.info("" + seen);
            for (Object p : seen.keySet()) c.write(new Text(p.toString()), new IntWritable(seen.get(p)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = new Job(conf);
        job.setJarByClass(Bigrams.class);
        job.setMapperClass(M.class);
        job.setReducerClass(IntSumReducer.class);
        job.setNumReduceTasks(3);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        Path parts = new Path(args[1] + "_parts");
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, parts);
        job.waitForCompletion(true);
        FileSystem fs = FileSystem.get(conf);
        FileUtil.copyMerge(fs, parts, fs, new Path(args[1]), true, conf, null);
    }
}
