package delay;

import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Runner {
    public static class DelayMap extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] info = value.toString().replace("\"", "").split(",");
            if (Utils.isInteger(info[4]) && info[5].equals("0")) {
                int minutes = Integer.parseInt(info[4]);
                Text airport = new Text(info[2].toUpperCase());
                Text payload = new Text((minutes >= 0 ? minutes : 0) + "@" + info[1]);
                context.write(airport, payload);
            }
        }
    }

    public static class DelayReduce extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            Map<String, Integer> minutes = new TreeMap<>();
            Map<String, Integer> flights = new TreeMap<>();
            for (Text payload : values) {
                String[] info = payload.toString().split("@");
                Utils.bump(minutes, info[1], Integer.parseInt(info[0]));
                Utils.bump(flights, info[1], 1);
            }
            int m = 0, f = 0;
            double worstSoFar = -0.5;
            String who = "none";
            for (String carrier : flights.keySet()) {
                m += minutes.get(carrier);
                f += flights.get(carrier);
                double ratio = minutes.get(carrier).doubleValue() / flights.get(carrier);
                if (ratio <= worstSoFar) continue;
                worstSoFar = ratio;
                who = carrier;
            }
            if (f >= 3) context.write(key, new Text(f + "\t" + Utils.round2(m / (double) f) + "\t" + who));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "word count");
        job.setJarByClass(Runner.class);
        job.setMapperClass(DelayMap.class);
        job.setReducerClass(DelayReduce.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
