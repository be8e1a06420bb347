import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

public class Neighbours {
    public static class Stripes extends Mapper<LongWritable, Text, Text, MapWritable> {
        private final Map<String, MapWritable> stripes = new HashMap<>();

        public void map(LongWritable key, Text value, Context context) {
            String[] w = value.toString().split(" ");
            for (int i = 0; i + 1 < w.length; i++) {
                MapWritable stripe = stripes.computeIfAbsent(w[i], x -> new MapWritable());
                IntWritable n = (IntWritable) stripe.getOrDefault(new Text(w[i + 1]), new IntWritable(0));
                stripe.put(new Text(w[i + 1]), new IntWritable(n.get() + 1));
            }
        }

        public void cleanup(Context context) throws IOException, InterruptedException {
            for (String w : stripes.keySet()) context.write(new Text(w), stripes.get(w));
        }
    }

    public static class Add extends Reducer<Text, MapWritable, Text, Text> {
        public void reduce(Text word, Iterable<MapWritable> stripes, Context context) throws IOException, InterruptedException {
            Map<String, Integer> sum = new TreeMap<>();
            for (MapWritable s : stripes) s.forEach((k, n) -> sum.merge(k.toString(), ((IntWritable) n).get(), Integer::sum));
            context.write(word, new Text(sum.toString()));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "Neighbours");
        job.setJarByClass(Neighbours.class);
        job.setMapperClass(Stripes.class);
        job.setReducerClass(Add.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(MapWritable.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
