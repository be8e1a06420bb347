import java.io.IOException;
import java.util.HashMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Assignment2 {

    // Mapper class
    public static class AirportMapper extends Mapper<Object, Text, Text, Text> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            // Split the line by comma
            String[] data = value.toString().split(",");
            // Check if it is the header
            if (data[0].equalsIgnoreCase("date")) return;
            String carrier = data[1].trim();
            String origin = data[2].trim().toUpperCase();
            String delayStr = data[4].trim();
            String cancelled = data[5].trim();
            // Ignore cancelled flights
            if (cancelled.equals("1") || delayStr.equals("")) return;
            int delay = Math.max(Integer.parseInt(delayStr), 0);
            context.write(new Text(origin), new Text(carrier + "\t" + delay));
        }
    }

    // Reducer class
    public static class AirportReducer extends Reducer<Text, Text, Text, Text> {
        private Text result = new Text();

        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            HashMap<String, Double> carrierDelay = new HashMap<>();
            HashMap<String, Integer> carrierCount = new HashMap<>();
            double totalDelay = 0.0;
            int totalCount = 0;
            for (Text val : values) {
                String[] parts = val.toString().split("\t");
                String carrier = parts[0];
                double delay = Double.parseDouble(parts[1]);
                if (carrierDelay.containsKey(carrier)) {
                    carrierDelay.put(carrier, carrierDelay.get(carrier) + delay);
                    carrierCount.put(carrier, carrierCount.get(carrier) + 1);
                } else {
                    carrierDelay.put(carrier, delay);
                    carrierCount.put(carrier, 1);
                }
                totalDelay += delay;
                totalCount++;
            }
            // Find the worst carrier
            String worstCarrier = "";
            double maxAverage = Double.NEGATIVE_INFINITY;
            for (String carrier : new TreeSet<>(carrierDelay.keySet())) {
                double average = carrierDelay.get(carrier) / carrierCount.get(carrier);
                if (average > maxAverage) {
                    maxAverage = average;
                    worstCarrier = carrier;
                }
            }
            if (totalCount >= 3) {
                result.set(totalCount + "\t" + String.format("%.2f", totalDelay / totalCount) + "\t" + worstCarrier);
                context.write(key, result);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "assignment2");
        job.setJarByClass(Assignment2.class);
        job.setMapperClass(AirportMapper.class);
        job.setReducerClass(AirportReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
