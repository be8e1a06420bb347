import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

public class Both {
    public static class CityMapper extends Mapper<Object, Text, Text, IntWritable> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            String[] f = value.toString().split(",");
            if (f[0].equals("id")) return;
            context.write(new Text(f[1]), new IntWritable(Integer.parseInt(f[3])));
        }
    }

    public static class ItemMapper extends Mapper<Object, Text, Text, IntWritable> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            String[] f = value.toString().split(",");
            if (f[0].equals("id")) return;
            context.write(new Text(f[2]), new IntWritable(Integer.parseInt(f[3])));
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
        Job a = Job.getInstance(conf, "Both");
        a.setJarByClass(Both.class);
        a.setMapperClass(CityMapper.class);
        a.setReducerClass(SumReducer.class);
        a.setOutputKeyClass(Text.class);
        a.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(a, new Path(args[0]));
        FileOutputFormat.setOutputPath(a, new Path("t/city"));
        Job b = Job.getInstance(conf, "Both");
        b.setJarByClass(Both.class);
        b.setMapperClass(ItemMapper.class);
        b.setReducerClass(SumReducer.class);
        b.setOutputKeyClass(Text.class);
        b.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(b, new Path(args[0]));
        FileOutputFormat.setOutputPath(b, new Path("t/item"));
        a.submit();
        b.submit();
        while (!a.isComplete() || !b.isComplete()) Thread.sleep(100);
        if (!a.isSuccessful() || !b.isSuccessful()) throw new RuntimeException("a job failed");
        Job second = Job.getInstance(conf, "rank");
        second.setJarByClass(Both.class);
        second.setMapperClass(SwapMapper.class);
        second.setReducerClass(RankReducer.class);
        second.setMapOutputKeyClass(IntWritable.class);
        second.setMapOutputValueClass(Text.class);
        second.setOutputKeyClass(Text.class);
        second.setOutputValueClass(IntWritable.class);
        FileOutputFormat.setOutputPath(second, new Path(args[1]));
        FileInputFormat.setInputPaths(second, "t/city,t/item");
        second.waitForCompletion(true);
    }
}
