import com.google.common.base.*;
import com.google.common.collect.*;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.*;

public class Punctuality extends Configured implements Tool {
    public static class Extract extends Mapper<LongWritable, Text, Text, Text> {
        private static final Splitter COMMA = Splitter.on(',').trimResults();

        @Override
        protected void map(LongWritable position, Text text, Context context) throws IOException, InterruptedException {
            List<String> row = COMMA.splitToList(text.toString());
            Integer delay = Ints.tryParse(row.get(4));
            if (delay != null && row.get(5).equals("0")) {
                context.write(new Text(row.get(2).toUpperCase()), new Text(Joiner.on(' ').join(row.get(1), Ints.max(delay, 0))));
            }
        }
    }

    public static class Summarise extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text airport, Iterable<Text> texts, Context context) throws IOException, InterruptedException {
            Multiset<String> flights = TreeMultiset.create();
            Multiset<String> minutes = HashMultiset.create();
            for (Text text : texts) {
                String[] pair = text.toString().split(" ");
                flights.add(pair[0]);
                minutes.add(pair[0], Integer.parseInt(pair[1]));
            }
            if (flights.size() < 3) {
                return;
            }
            String worst = flights.elementSet().stream()
                    .min(Comparator.comparing((String c) -> -(double) minutes.count(c) / flights.count(c)))
                    .get();
            String mean = String.format("%.2f", minutes.size() / (double) flights.size());
            context.write(airport, new Text(Joiner.on('\t').join(flights.size(), mean, worst)));
        }
    }

    @Override
    public int run(String[] args) throws Exception {
        Job job = Job.getInstance(getConf(), "word count");
        job.setJarByClass(Punctuality.class);
        job.setMapperClass(Extract.class);
        job.setReducerClass(Summarise.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Text.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        return job.waitForCompletion(true) ? 0 : 1;
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new Punctuality(), args));
    }
}
