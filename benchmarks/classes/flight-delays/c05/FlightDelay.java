import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class FlightDelay {
    public static class FlightMapper extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String line = value.toString().trim();
            if (line.isEmpty() || line.startsWith("date,")) return;

            String[] parts = line.split(",", -1);
            if (parts.length != 6) return;
            if (parts[5].trim().equals("1")) return;

            int delay;
            try {
                delay = Integer.parseInt(parts[4].trim());
            } catch (NumberFormatException e) {
                return;
            }
            delay = Math.max(0, delay);
            context.write(new Text(parts[2].trim().toUpperCase()), new Text(parts[1].trim() + ":" + delay));
        }
    }

    public static class FlightReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            Map<String, long[]> perCarrier = new TreeMap<>();
            long totalDelay = 0;
            long totalFlights = 0;

            for (Text value : values) {
                String[] parts = value.toString().split(":");
                long delay = Long.parseLong(parts[1]);
                long[] stats = perCarrier.computeIfAbsent(parts[0], k -> new long[2]);
                stats[0] += delay;
                stats[1]++;
                totalDelay += delay;
                totalFlights++;
            }
            if (totalFlights < 3) return;

            String worstCarrier = null;
            double worstAverage = -1.0;
            for (Map.Entry<String, long[]> entry : perCarrier.entrySet()) {
                double average = (double) entry.getValue()[0] / entry.getValue()[1];
                if (average > worstAverage) {
                    worstAverage = average;
                    worstCarrier = entry.getKey();
                }
            }
            context.write(key, new Text(String.format("%d\t%.2f\t%s", totalFlights, (double) totalDelay / totalFlights, worstCarrier)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        if (args.length != 2) {
            System.err.println("Usage: FlightDelay <in> <out>");
            System.exit(2);
        }
        Job job = Job.getInstance(conf, "homework");
        job.setJarByClass(FlightDelay.class);
        job.setMapperClass(FlightMapper.class);
        job.setReducerClass(FlightReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
