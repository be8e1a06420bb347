import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class BuildIndex {
    public static class MyMapper extends Mapper<LongWritable, Text, Text, Text> {
        static final List<String> IGNORE = Arrays.asList("the,and,for".split(","));

        static List<String> tokenize(String input) {
            List<String> tokens = new ArrayList<>();
            for (String raw : input.split("\\s+")) {
                String clean = raw.toLowerCase().replaceAll("(^[^a-z]+|[^a-z]+$)", "");
                if (clean.length() > 2) tokens.add(clean);
            }
            tokens.removeIf(IGNORE::contains);
            return tokens;
        }

        @Override
        public void map(LongWritable key, Text doc, Context context) throws IOException, InterruptedException {
            int tab = doc.find("\t");
            List<String> tokens = tokenize(doc.toString().substring(tab));
            for (String term : new HashSet<>(tokens)) {
                context.write(new Text(term), new Text(doc.toString().substring(0, tab) + ":" + Collections.frequency(tokens, term)));
            }
        }
    }

    public static class MyReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            PriorityQueue<String[]> queue = new PriorityQueue<>(
                Comparator.<String[]>comparingInt(p -> -Integer.parseInt(p[1])).thenComparing(p -> p[0]));
            for (Text value : values) queue.offer(value.toString().split(":"));
            if (queue.size() < 2) return;
            List<String> out = new ArrayList<>();
            while (!queue.isEmpty()) out.add(String.join(":", queue.poll()));
            context.write(key, new Text(StringUtils.join(out, ' ')));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "BuildIndex");
        job.setJarByClass(BuildIndex.class);
        job.setMapperClass(MyMapper.class);
        job.setReducerClass(MyReducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Text.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
