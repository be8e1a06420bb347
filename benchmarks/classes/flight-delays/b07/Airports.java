import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Airports {
    enum Bad { HEADER, CANCELLED, NO_DELAY }

    public static class StripeMapper extends Mapper<LongWritable, Text, Text, MapWritable> {
        @Override
        protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] rec = value.toString().split(",");
            switch (rec[5]) {
                case "cancelled":
                    context.getCounter(Bad.HEADER).increment(1);
                    return;
                case "1":
                    context.getCounter(Bad.CANCELLED).increment(1);
                    return;
                default:
                    break;
            }
            if (rec[4].isEmpty()) {
                context.getCounter(Bad.NO_DELAY).increment(1);
                return;
            }
            MapWritable stripe = new MapWritable();
            stripe.put(new Text(rec[1]), new LongWritable(rec[4].startsWith("-") ? 0 : Long.parseLong(rec[4])));
            context.write(new Text(rec[2].toUpperCase()), stripe);
        }
    }

    public static class StripeReducer extends Reducer<Text, MapWritable, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<MapWritable> stripes, Context context) throws IOException, InterruptedException {
            Map<String, LongSummaryStatistics> merged = new HashMap<>();
            for (MapWritable stripe : stripes) {
                for (Writable w : stripe.keySet()) {
                    if (!merged.containsKey(w.toString())) merged.put(w.toString(), new LongSummaryStatistics());
                    merged.get(w.toString()).accept(((LongWritable) stripe.get(w)).get());
                }
            }
            LongSummaryStatistics airport = new LongSummaryStatistics();
            merged.values().forEach(airport::combine);
            List<String> order = new ArrayList<>(merged.keySet());
            order.sort((x, y) -> {
                int c = Double.compare(merged.get(y).getAverage(), merged.get(x).getAverage());
                return c != 0 ? c : x.compareTo(y);
            });
            if (airport.getCount() > 2)
                context.write(key, new Text(airport.getCount() + "\t" + String.format("%.2f", airport.getAverage()) + "\t" + order.get(0)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "Airports");
        job.setJarByClass(Airports.class);
        job.setMapperClass(StripeMapper.class);
        job.setReducerClass(StripeReducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(MapWritable.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
