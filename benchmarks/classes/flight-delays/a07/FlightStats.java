import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class FlightStats {

    /* in-mapper combining, as in lecture 4 */
    public static class CombiningMapper extends Mapper<LongWritable, Text, Text, Text> {
        private Map<String, int[]> cache;

        @Override
        protected void setup(Context context) {
            cache = new HashMap<>();
        }

        @Override
        protected void map(LongWritable key, Text value, Context context) {
            String[] f = value.toString().split(",");
            if (!f[5].equals("0") || f[4].length() == 0) return;
            String id = f[2].toUpperCase() + "/" + f[1];
            int[] acc = cache.get(id);
            if (acc == null) {
                acc = new int[] {0, 0};
                cache.put(id, acc);
            }
            acc[0]++;
            acc[1] += Math.max(0, Integer.parseInt(f[4]));
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            for (Map.Entry<String, int[]> entry : cache.entrySet()) {
                String[] id = entry.getKey().split("/");
                context.write(new Text(id[0]), new Text(id[1] + "/" + entry.getValue()[0] + "/" + entry.getValue()[1]));
            }
        }
    }

    public static class FinalReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            Map<String, Long> n = new TreeMap<>(), minutes = new TreeMap<>();
            for (Text value : values) {
                String[] p = value.toString().split("/");
                n.merge(p[0], Long.valueOf(p[1]), Long::sum);
                minutes.merge(p[0], Long.valueOf(p[2]), Long::sum);
            }
            long flights = n.values().stream().mapToLong(Long::longValue).sum();
            long all = minutes.values().stream().mapToLong(Long::longValue).sum();
            if (flights < 3) return;
            String top = null;
            for (String c : n.keySet()) {
                // cross multiply to avoid floating point
                if (top == null || minutes.get(c) * n.get(top) > minutes.get(top) * n.get(c)) top = c;
            }
            context.write(key, new Text(String.format("%d\t%.2f\t%s", flights, 1.0 * all / flights, top)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "FlightStats");
        job.setJarByClass(FlightStats.class);
        job.setMapperClass(CombiningMapper.class);
        job.setReducerClass(FinalReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
