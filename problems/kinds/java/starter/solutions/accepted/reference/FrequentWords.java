import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class FrequentWords {
    public static class Words extends Mapper<LongWritable, Text, Text, LongWritable> {
        @Override
        protected void map(LongWritable offset, Text line, Context context)
                throws IOException, InterruptedException {
            for (String word : line.toString().split("\\s+")) {
                if (!word.isEmpty()) {
                    context.write(new Text(word), new LongWritable(1));
                }
            }
        }
    }

    public static class Frequent extends Reducer<Text, LongWritable, Text, LongWritable> {
        @Override
        protected void reduce(Text word, Iterable<LongWritable> counts, Context context)
                throws IOException, InterruptedException {
            long total = 0;
            for (LongWritable count : counts) {
                total += count.get();
            }
            if (total >= context.getConfiguration().getLong("least", 1)) {
                context.write(word, new LongWritable(total));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration settings = new Configuration();
        settings.set("least", args[2]);
        Job job = Job.getInstance(settings, "frequent words");
        job.setJarByClass(FrequentWords.class);
        job.setMapperClass(Words.class);
        job.setReducerClass(Frequent.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(LongWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
