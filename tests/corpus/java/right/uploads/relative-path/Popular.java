import java.io.IOException;
import java.util.TreeSet;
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

public class Popular {
    public static class WordMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
        @Override
        public void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            for (String w : line.toString().toLowerCase().split("\\s+")) {
                if (!w.isEmpty()) context.write(new Text(w), new IntWritable(1));
            }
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
        final String MID = "./mid";
        Job job = Job.getInstance(conf, "Popular");
        job.setJarByClass(Popular.class);
        job.setMapperClass(WordMapper.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(MID));
        if (!job.waitForCompletion(true)) System.exit(1);

        Job second = Job.getInstance(conf, "rank");
        second.setJarByClass(Popular.class);
        second.setMapperClass(SwapMapper.class);
        second.setReducerClass(RankReducer.class);
        second.setMapOutputKeyClass(IntWritable.class);
        second.setMapOutputValueClass(Text.class);
        second.setOutputKeyClass(Text.class);
        second.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(second, new Path(MID));
        FileOutputFormat.setOutputPath(second, new Path(args[1]));
        boolean ok = second.waitForCompletion(true);
        System.exit(ok ? 0 : 1);
    }
}
