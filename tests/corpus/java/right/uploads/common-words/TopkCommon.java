import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Scanner;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class TopkCommon {
    static abstract class Tagger extends Mapper<Object, Text, Text, IntWritable> {
        private final Set<String> stop = new HashSet<>();

        abstract int tag();

        protected void setup(Context context) throws IOException {
            try (Scanner in = new Scanner(new File(context.getConfiguration().get("stop")))) {
                while (in.hasNext()) stop.add(in.next());
            }
        }

        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            for (String w : value.toString().split("\\s+"))
                if (w.length() > 0 && !stop.contains(w)) context.write(new Text(w), new IntWritable(tag()));
        }
    }

    static class First extends Tagger { int tag() { return 0; } }

    static class Second extends Tagger { int tag() { return 1; } }

    static class Top extends Reducer<Text, IntWritable, IntWritable, Text> {
        private final HashMap<String, Integer> shared = new HashMap<>();

        public void reduce(Text key, Iterable<IntWritable> tags, Context context) {
            int[] n = new int[2];
            tags.forEach(t -> n[t.get()]++);
            if (n[0] > 0 && n[1] > 0) shared.put(key.toString(), Math.min(n[0], n[1]));
        }

        protected void cleanup(Context context) throws IOException, InterruptedException {
            List<String> words = new ArrayList<>(shared.keySet());
            words.sort(Comparator.comparing((String w) -> -shared.get(w)).thenComparing(w -> w));
            int k = Math.min(words.size(), context.getConfiguration().getInt("k", 10));
            for (String w : words.subList(0, k)) context.write(new IntWritable(shared.get(w)), new Text(w));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        conf.set("stop", args[2]);
        conf.setInt("k", Integer.parseInt(args[4]));
        Job job = Job.getInstance(conf, "TopkCommon");
        job.setJarByClass(TopkCommon.class);
        job.setReducerClass(Top.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(IntWritable.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Text.class);
        FileOutputFormat.setOutputPath(job, new Path(args[3]));
        MultipleInputs.addInputPath(job, new Path(args[0]), TextInputFormat.class, First.class);
        MultipleInputs.addInputPath(job, new Path(args[1]), TextInputFormat.class, Second.class);
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
