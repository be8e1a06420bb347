import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import java.io.IOException;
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

public class Chained {
    public static class WordMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
        @Override
        public void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            for (String w : line.toString().toLowerCase().split("\\s+")) {
                if (!w.isEmpty()) context.write(new Text(w), new IntWritable(1));
            }
        }
    }

    public static class Initial extends Mapper<Text, IntWritable, Text, IntWritable> {
        public void map(Text word, IntWritable one, Context context) throws IOException, InterruptedException {
            context.write(new Text(word.toString().substring(0, 1)), one);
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

    public static class Repeated extends Mapper<Text, IntWritable, Text, IntWritable> {
        public void map(Text letter, IntWritable n, Context context) throws IOException, InterruptedException {
            if (n.get() > 1) context.write(letter, n);
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "Chained");
        job.setJarByClass(Chained.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        ChainMapper.addMapper(job, WordMapper.class, LongWritable.class, Text.class, Text.class, IntWritable.class, new Configuration(false));
        ChainMapper.addMapper(job, Initial.class, Text.class, IntWritable.class, Text.class, IntWritable.class, new Configuration(false));
        ChainReducer.setReducer(job, SumReducer.class, Text.class, IntWritable.class, Text.class, IntWritable.class, new Configuration(false));
        ChainReducer.addMapper(job, Repeated.class, Text.class, IntWritable.class, Text.class, IntWritable.class, new Configuration(false));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
