import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class TermShare {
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

    public static class Scale extends Mapper<Text, Text, Text, DoubleWritable> {
        public void map(Text word, Text n, Context context) throws IOException, InterruptedException {
            Configuration conf = context.getConfiguration();
            double share = Double.parseDouble(n.toString()) / conf.getLong("words", -1);
            context.write(word, new DoubleWritable(share * Math.log10(conf.getInt("documents", -1))));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        FileSystem fs = FileSystem.get(conf);
        Path counts = new Path(fs.getHomeDirectory(), "counts");
        Job job = Job.getInstance(conf, "TermShare");
        job.setJarByClass(TermShare.class);
        job.setMapperClass(WordMapper.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        job.setCombinerClass(SumReducer.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, counts);
        job.waitForCompletion(true);

        conf.setInt("documents", fs.listStatus(new Path(args[0])).length);
        conf.setLong("words", job.getCounters().findCounter("org.apache.hadoop.mapred.Task$Counter", "MAP_OUTPUT_RECORDS").getValue());
        Job scale = Job.getInstance(conf, "TermShare");
        scale.setJarByClass(TermShare.class);
        scale.setMapperClass(Scale.class);
        scale.setOutputKeyClass(Text.class);
        scale.setOutputValueClass(DoubleWritable.class);
        scale.setInputFormatClass(KeyValueTextInputFormat.class);
        FileInputFormat.addInputPath(scale, counts);
        FileOutputFormat.setOutputPath(scale, new Path(args[1]));
        System.exit(scale.waitForCompletion(true) ? 0 : 1);
    }
}
