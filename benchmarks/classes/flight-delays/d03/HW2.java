import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class HW2 {
    public static class HW2Mapper extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String line = value.toString();
            String[] fields = line.split(",");
            if (fields[0].equals("date")) {
                return; // header
            }
            String carrier = fields[1];
            String origin = fields[2].toUpperCase();
            String delay = fields[4];
            String cancelled = fields[5];
            if (cancelled.equals("1")) {
                return;
            }
            if (delay.isEmpty()) {
                return;
            }
            int d = Integer.parseInt(delay);
            if (d < 0) {
                d = 0;
            }
            context.write(new Text(origin), new Text(carrier + "," + d));
        }
    }

    public static class HW2Reducer extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            HashMap<String, List<Integer>> map = new HashMap<>();
            int count = 0;
            int sum = 0;
            for (Text value : values) {
                String[] fields = value.toString().split(",");
                String carrier = fields[0];
                int delay = Integer.parseInt(fields[1]);
                if (!map.containsKey(carrier)) {
                    map.put(carrier, new ArrayList<>());
                }
                map.get(carrier).add(delay);
                count++;
                sum += delay;
            }
            if (count < 3) {
                return;
            }
            double avg = (double) sum / count;
            String worst = "";
            double worstAvg = -1;
            for (String carrier : map.keySet()) {
                int s = 0;
                for (int d : map.get(carrier)) {
                    s += d;
                }
                double a = (double) s / map.get(carrier).size();
                if (a > worstAvg) {
                    worstAvg = a;
                    worst = carrier;
                } else if (a == worstAvg) {
                    if (carrier.compareTo(worst) < 0) {
                        worst = carrier;
                    }
                }
            }
            context.write(key, new Text(count + "\t" + String.format("%.2f", avg) + "\t" + worst));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "homework");
        job.setJarByClass(HW2.class);
        job.setMapperClass(HW2Mapper.class);
        job.setReducerClass(HW2Reducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Text.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
