import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Solution {
    public static class SolutionMapper extends Mapper<Object, Text, Text, Text> {
        private final Text outKey = new Text();
        private final Text outVal = new Text();

        @Override
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            String[] t = value.toString().split(",", -1);
            if (t.length < 6 || "date".equals(t[0])) return;
            if (!"0".equals(t[5]) || t[4].isEmpty()) return;
            outKey.set(t[2].toUpperCase());
            outVal.set(t[1] + "|" + Math.max(0, Integer.parseInt(t[4])));
            context.write(outKey, outVal);
        }
    }

    public static class SolutionReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            Map<String, Integer> sum = new HashMap<>();
            Map<String, Integer> cnt = new HashMap<>();
            for (Text v : values) {
                String[] t = v.toString().split("\\|");
                sum.merge(t[0], Integer.parseInt(t[1]), Integer::sum);
                cnt.merge(t[0], 1, Integer::sum);
            }
            int n = 0, total = 0;
            for (int c : cnt.values()) n += c;
            for (int s : sum.values()) total += s;
            if (n < 3) return;
            List<String> carriers = new ArrayList<>(sum.keySet());
            carriers.sort(Comparator.comparingDouble((String c) -> -1.0 * sum.get(c) / cnt.get(c)).thenComparing(Comparator.naturalOrder()));
            context.write(key, new Text(n + "\t" + String.format("%.2f", (double) total / n) + "\t" + carriers.get(0)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        if (args.length != 2) {
            System.err.println("Usage: Solution <in> <out>");
            System.exit(2);
        }
        Job job = Job.getInstance(conf, "word count");
        job.setJarByClass(Solution.class);
        job.setMapperClass(SolutionMapper.class);
        job.setReducerClass(SolutionReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
