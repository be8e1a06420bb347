import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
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
import org.apache.hadoop.util.GenericOptionsParser;

/**
 * Key is "ORIGIN carrier", so one reducer sees the airports in order and
 * never has to hold more than one of them in memory.
 */
public class SecondarySortDelay {
    public static class KeyMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
        private final IntWritable minutes = new IntWritable();

        @Override
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] cols = StringUtils.splitPreserveAllTokens(value.toString(), ',');
            if (StringUtils.isBlank(cols[4]) || !"0".equals(cols[5])) {
                return;
            }
            minutes.set(StringUtils.isNumeric(cols[4]) ? Integer.parseInt(cols[4]) : 0);
            context.write(new Text(StringUtils.upperCase(cols[2]) + " " + cols[1]), minutes);
        }
    }

    public static class RunReducer extends Reducer<Text, IntWritable, Text, Text> {
        private String current = null;
        private String worst;
        private double worstMean;
        private long sum, count;

        @Override
        public void reduce(Text key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
            String[] k = key.toString().split(" ");
            if (!k[0].equals(current)) {
                flush(context);
                current = k[0];
                sum = 0;
                count = 0;
                worstMean = -1;
            }
            long s = 0, c = 0;
            for (IntWritable v : values) {
                s += v.get();
                c++;
            }
            sum += s;
            count += c;
            if ((double) s / c > worstMean) {
                worstMean = (double) s / c;
                worst = k[1];
            }
        }

        private void flush(Context context) throws IOException, InterruptedException {
            if (current != null && count >= 3) {
                context.write(new Text(current), new Text(String.format("%d\t%.2f\t%s", count, (double) sum / count, worst)));
            }
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            flush(context);
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        String[] otherArgs = new GenericOptionsParser(conf, args).getRemainingArgs();
        if (otherArgs.length != 2) {
            System.err.println("Usage: SecondarySortDelay <in> <out>");
            System.exit(2);
        }
        Job job = Job.getInstance(conf, "homework");
        job.setJarByClass(SecondarySortDelay.class);
        job.setMapperClass(KeyMapper.class);
        job.setReducerClass(RunReducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(IntWritable.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(otherArgs[0]));
        FileOutputFormat.setOutputPath(job, new Path(otherArgs[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
