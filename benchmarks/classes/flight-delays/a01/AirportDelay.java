import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class AirportDelay {

    public static class DelayMapper extends Mapper<LongWritable, Text, Text, Text> {
        private Text airport = new Text();
        private Text info = new Text();

        @Override
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String line = value.toString();
            // skip the header
            if (line.startsWith("date")) {
                return;
            }
            String[] fields = line.split(",");
            if (fields.length < 6 || fields[5].equals("1") || fields[4].isEmpty()) {
                return;
            }
            int delay = Integer.parseInt(fields[4]);
            if (delay < 0) {
                delay = 0;
            }
            airport.set(fields[2].toUpperCase());
            info.set(fields[1] + "," + delay);
            context.write(airport, info);
        }
    }

    public static class DelayReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            Map<String, Integer> sums = new HashMap<>();
            Map<String, Integer> counts = new HashMap<>();
            int total = 0;
            int flights = 0;
            for (Text val : values) {
                String[] parts = val.toString().split(",");
                int delay = Integer.parseInt(parts[1]);
                sums.put(parts[0], sums.getOrDefault(parts[0], 0) + delay);
                counts.put(parts[0], counts.getOrDefault(parts[0], 0) + 1);
                total += delay;
                flights++;
            }
            if (flights < 3) {
                return;
            }
            String worst = null;
            double worstAvg = -1;
            for (String carrier : sums.keySet()) {
                double avg = (double) sums.get(carrier) / counts.get(carrier);
                if (avg > worstAvg || (avg == worstAvg && carrier.compareTo(worst) < 0)) {
                    worst = carrier;
                    worstAvg = avg;
                }
            }
            context.write(key, new Text(flights + "\t" + String.format("%.2f", (double) total / flights) + "\t" + worst));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "airportdelay");
        job.setJarByClass(AirportDelay.class);
        job.setMapperClass(DelayMapper.class);
        job.setReducerClass(DelayReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
