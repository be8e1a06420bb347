import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.apache.log4j.Logger;

public class DelayAnalysis extends Configured implements Tool {
    private static final Logger LOG = Logger.getLogger(DelayAnalysis.class);

    public static class PairWritable implements Writable {
        Text first = new Text();
        IntWritable second = new IntWritable();

        public PairWritable() {}

        public PairWritable(String a, int b) {
            first.set(a);
            second.set(b);
        }

        public void write(DataOutput out) throws IOException {
            first.write(out);
            second.write(out);
        }

        public void readFields(DataInput in) throws IOException {
            first.readFields(in);
            second.readFields(in);
        }
    }

    public static class MapClass extends Mapper<LongWritable, Text, Text, PairWritable> {
        public void map(LongWritable offset, Text lineText, Context context) throws IOException, InterruptedException {
            String[] items = lineText.toString().split("\\s*,\\s*");
            boolean isHeader = offset.get() == 0 && items[4].equals("delay");
            boolean flew = !isHeader && Integer.parseInt(items[5]) != 1;
            if (flew && items[4].length() > 0) {
                int d = Integer.parseInt(items[4]);
                context.write(new Text(items[2].toUpperCase()), new PairWritable(items[1], d < 0 ? 0 : d));
            } else {
                LOG.debug("skipping " + lineText);
            }
        }
    }

    public static class ReduceClass extends Reducer<Text, PairWritable, Text, Text> {
        public void reduce(Text airport, Iterable<PairWritable> pairs, Context context) throws IOException, InterruptedException {
            Map<String, List<Integer>> groups = new TreeMap<String, List<Integer>>();
            List<Integer> everything = new ArrayList<Integer>();
            for (PairWritable p : pairs) {
                String name = p.first.toString();
                groups.putIfAbsent(name, new ArrayList<Integer>());
                groups.get(name).add(p.second.get());
                everything.add(p.second.get());
            }
            if (everything.size() < 3) return;
            Map.Entry<String, List<Integer>> worst = null;
            for (Map.Entry<String, List<Integer>> g : groups.entrySet()) {
                if (worst == null || average(g.getValue()) > average(worst.getValue())) {
                    worst = g;
                }
            }
            StringBuilder sb = new StringBuilder();
            sb.append(everything.size()).append("\t");
            sb.append(String.format("%.2f", average(everything))).append("\t");
            sb.append(worst.getKey());
            context.write(airport, new Text(sb.toString()));
        }

        private double average(List<Integer> xs) {
            double s = 0;
            for (Integer x : xs) s += x;
            return s / xs.size();
        }
    }

    @Override
    public int run(String[] args) throws Exception {
        Job job = Job.getInstance(getConf(), "delayanalysis");
        job.setJarByClass(DelayAnalysis.class);
        job.setMapperClass(MapClass.class);
        job.setReducerClass(ReduceClass.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(PairWritable.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        return job.waitForCompletion(true) ? 0 : 1;
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new DelayAnalysis(), args));
    }
}
