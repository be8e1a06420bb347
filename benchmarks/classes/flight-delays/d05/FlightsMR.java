import java.io.IOException;
import java.text.DecimalFormat;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class FlightsMR {
    public static class FMapper extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable k1, Text v1, Context context) throws IOException, InterruptedException {
            // 1. get one line
            String line = v1.toString();
            // 2. cut from the back
            int last = line.lastIndexOf(",");
            int prev = line.lastIndexOf(",", last - 1);
            String flag = line.substring(last + 1);
            String late = line.substring(prev + 1, last);
            if (!"0".equals(flag) || last - prev == 1) {
                return;
            }
            String[] head = line.substring(0, prev).split(",");
            // 3. write k2 v2
            Text k2 = new Text();
            Text v2 = new Text();
            k2.set(head[2].toUpperCase());
            v2.set(head[1] + "\t" + (Long.parseLong(late) > 0L ? late : "0"));
            context.write(k2, v2);
        }
    }

    public static class FReducer extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text k2, Iterable<Text> v2s, Context context) throws IOException, InterruptedException {
            Map<String, String> map = new HashMap<String, String>();
            long times = 0L;
            long sum = 0L;
            for (Text v2 : v2s) {
                String[] split = v2.toString().split("\t");
                times += 1L;
                sum += Long.parseLong(split[1]);
                map.put(split[0], map.containsKey(split[0]) ? map.get(split[0]) + " " + split[1] : split[1]);
            }
            List<Map.Entry<String, Double>> list = new ArrayList<Map.Entry<String, Double>>();
            for (String name : map.keySet()) {
                String[] nums = map.get(name).split(" ");
                double t = 0;
                for (int i = 0; i < nums.length; i++) {
                    t += Double.parseDouble(nums[i]);
                }
                list.add(new AbstractMap.SimpleEntry<String, Double>(name, t / nums.length));
            }
            Collections.sort(list, new Comparator<Map.Entry<String, Double>>() {
                public int compare(Map.Entry<String, Double> o1, Map.Entry<String, Double> o2) {
                    int r = o2.getValue().compareTo(o1.getValue());
                    if (r == 0) {
                        r = o1.getKey().compareTo(o2.getKey());
                    }
                    return r;
                }
            });
            if (times >= 3) {
                context.write(k2, new Text(times + "\t" + new DecimalFormat("#0.00").format(sum * 1.0 / times) + "\t" + list.get(0).getKey()));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "homework");
        job.setJarByClass(FlightsMR.class);
        job.setMapperClass(FMapper.class);
        job.setReducerClass(FReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
