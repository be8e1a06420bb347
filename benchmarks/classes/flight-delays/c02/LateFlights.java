import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.PriorityQueue;
import java.util.Scanner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class LateFlights {
    static class Carrier implements Comparable<Carrier> {
        String code;
        int n = 0;
        double total = 0;

        Carrier(String code) { this.code = code; }

        public int compareTo(Carrier o) {
            if (total / n > o.total / o.n) return -1;
            if (total / n < o.total / o.n) return 1;
            return code.compareTo(o.code);
        }
    }

    public static class LateMapper extends Mapper<LongWritable, Text, Text, Text> {
        Text outKey = new Text();
        Text outValue = new Text();

        protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            Scanner sc = new Scanner(value.toString()).useDelimiter(",");
            sc.next();
            String code = sc.next();
            outKey.set(sc.next().toUpperCase());
            sc.next();
            if (sc.hasNextInt()) {
                int late = sc.nextInt();
                if (sc.nextInt() == 0) {
                    outValue.set(code + "=" + Math.max(late, 0));
                    context.write(outKey, outValue);
                }
            }
            sc.close();
        }
    }

    public static class LateReducer extends Reducer<Text, Text, Text, Text> {
        protected void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            HashMap<String, Carrier> map = new HashMap<>();
            Carrier everyone = new Carrier("*");
            for (Text value : values) {
                String[] split = value.toString().split("=");
                Carrier c = map.get(split[0]);
                if (c == null) {
                    c = new Carrier(split[0]);
                    map.put(c.code, c);
                }
                c.n++;
                c.total += Integer.parseInt(split[1]);
                everyone.n++;
                everyone.total += Integer.parseInt(split[1]);
            }
            PriorityQueue<Carrier> heap = new PriorityQueue<>(map.values());
            if (everyone.n >= 3) {
                BigDecimal avg = BigDecimal.valueOf(everyone.total / everyone.n).setScale(2, RoundingMode.HALF_UP);
                context.write(key, new Text(everyone.n + "\t" + avg + "\t" + heap.peek().code));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "lateflights");
        job.setJarByClass(LateFlights.class);
        job.setMapperClass(LateMapper.class);
        job.setReducerClass(LateReducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Text.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
