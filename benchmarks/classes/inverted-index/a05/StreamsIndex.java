import java.io.IOException;
import java.util.*;
import java.util.stream.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class StreamsIndex {
    public static class Terms extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable k, Text v, Context ctx) throws IOException, InterruptedException {
            var cells = v.toString().split("\t");
            var terms = Arrays.stream(cells[1].split("\\P{Alpha}+"))
                .map(String::toLowerCase)
                .filter(t -> t.length() >= 3)
                .filter(t -> !t.matches("the|and|for"))
                .collect(Collectors.toList());
            for (var term : terms) ctx.write(new Text(term), new Text(cells[0]));
        }
    }

    public static class Postings extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text k, Iterable<Text> vs, Context ctx) throws IOException, InterruptedException {
            Map<String, Long> tf = StreamSupport.stream(vs.spliterator(), false)
                .collect(Collectors.groupingBy(Text::toString, TreeMap::new, Collectors.counting()));
            if (tf.size() <= 1) return;
            ctx.write(k, new Text(tf.entrySet().stream()
                .sorted(Collections.reverseOrder(Map.Entry.comparingByValue()))
                .map(e -> String.format("%s:%d", e.getKey(), e.getValue()))
                .collect(Collectors.joining(" "))));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "streamsindex");
        job.setJarByClass(StreamsIndex.class);
        job.setMapperClass(Terms.class);
        job.setReducerClass(Postings.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
