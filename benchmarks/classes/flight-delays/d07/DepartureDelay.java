import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class DepartureDelay {
    public static class DepMapper extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] column = value.toString().split(",");
            int delay = 0;
            boolean ok = true;
            if (column[3].equals("dest")) {
                ok = false;
            } else if (column[5].contains("1")) {
                ok = false;
            } else if (column[4].length() < 1) {
                ok = false;
            } else if (Integer.parseInt(column[4]) > 0) {
                delay = Integer.parseInt(column[4]);
            }
            if (ok) {
                String airport = column[2];
                airport = airport.toUpperCase();
                context.write(new Text(airport), new Text(column[1] + ";" + String.valueOf(delay)));
            }
        }
    }

    // one reducer collects everything and prints at the end
    public static class DepReducer extends Reducer<Text, Text, Text, Text> {
        TreeMap<String, String> answers = new TreeMap<String, String>();

        public void reduce(Text key, Iterable<Text> values, Context context) {
            List<String> cache = new ArrayList<String>();
            Set<String> airlines = new TreeSet<String>();
            for (Text value : values) {
                cache.add(value.toString());
                airlines.add(value.toString().split(";")[0]);
            }
            double highest = -1;
            double overall = 0;
            String worstAirline = null;
            for (String airline : airlines) {
                double delays = 0;
                double flights = 0;
                for (String item : cache) {
                    if (item.startsWith(airline)) {
                        delays = delays + Double.parseDouble(item.substring(airline.length() + 1));
                        flights = flights + 1;
                    }
                }
                overall = overall + delays;
                if (highest < delays / flights) {
                    highest = delays / flights;
                    worstAirline = airline;
                }
            }
            if (cache.size() >= 3) {
                answers.put(key.toString(), cache.size() + "\t" + String.format("%.2f", overall / cache.size()) + "\t" + worstAirline);
            }
        }

        public void cleanup(Context context) throws IOException, InterruptedException {
            for (String airport : answers.keySet()) {
                context.write(new Text(airport), new Text(answers.get(airport)));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "word count");
        job.setJarByClass(DepartureDelay.class);
        job.setMapperClass(DepMapper.class);
        job.setReducerClass(DepReducer.class);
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
