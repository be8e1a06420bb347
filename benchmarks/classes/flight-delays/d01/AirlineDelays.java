import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class AirlineDelays {
    public static class FirstMapper extends Mapper<LongWritable, Text, Text, DoubleWritable> {
        private final Text compositeKey = new Text();
        private final DoubleWritable delayValue = new DoubleWritable();

        @Override
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            if (key.get() == 0 && value.toString().contains("origin")) {
                return;
            }
            String[] tokens = value.toString().split(",");
            boolean cancelled = Double.parseDouble(tokens[5]) > 0;
            boolean missing = tokens[4].trim().length() == 0;
            if (!cancelled && !missing) {
                compositeKey.set(tokens[2].toUpperCase().concat("-").concat(tokens[1]));
                delayValue.set(Math.max(Double.parseDouble(tokens[4]), 0.0));
                context.write(compositeKey, delayValue);
            }
        }
    }

    public static class FirstReducer extends Reducer<Text, DoubleWritable, Text, Text> {
        @Override
        public void reduce(Text key, Iterable<DoubleWritable> values, Context context) throws IOException, InterruptedException {
            double sum = 0;
            int count = 0;
            for (DoubleWritable value : values) {
                sum += value.get();
                count += 1;
            }
            String[] keyParts = key.toString().split("-");
            context.write(new Text(keyParts[0]), new Text(keyParts[1] + "," + (sum / count) + "," + count + "," + sum));
        }
    }

    public static class SecondMapper extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] tokens = value.toString().split("\t");
            context.write(new Text(tokens[0]), new Text(tokens[1]));
        }
    }

    public static class SecondReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            String[] worst = null;
            int totalCount = 0;
            double totalSum = 0;
            for (Text value : values) {
                String[] tokens = value.toString().split(",");
                totalCount += Integer.parseInt(tokens[2]);
                totalSum += Double.parseDouble(tokens[3]);
                int order = worst == null ? 1 : Double.valueOf(tokens[1]).compareTo(Double.valueOf(worst[1]));
                if (order > 0 || order == 0 && worst[0].compareTo(tokens[0]) > 0) {
                    worst = tokens;
                }
            }
            if (totalCount >= 3) {
                context.write(key, new Text(String.format("%d\t%.2f\t%s", totalCount, totalSum / totalCount, worst[0])));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job1 = Job.getInstance(conf, "airlinedelays");
        job1.setJarByClass(AirlineDelays.class);
        job1.setMapperClass(FirstMapper.class);
        job1.setReducerClass(FirstReducer.class);
        job1.setMapOutputKeyClass(Text.class);
        job1.setMapOutputValueClass(DoubleWritable.class);
        job1.setOutputKeyClass(Text.class);
        job1.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job1, new Path(args[0]));
        FileOutputFormat.setOutputPath(job1, new Path(args[1] + "_tmp"));
        job1.waitForCompletion(true);

        Job job = Job.getInstance(conf, "airlinedelays");
        job.setJarByClass(AirlineDelays.class);
        job.setMapperClass(SecondMapper.class);
        job.setReducerClass(SecondReducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Text.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[1] + "_tmp"));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
