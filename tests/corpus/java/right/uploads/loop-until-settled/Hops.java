import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Hops {
    enum Progress { CHANGED }

    public static class Spread extends Mapper<Text, Text, Text, Text> {
        public void map(Text node, Text value, Context context) throws IOException, InterruptedException {
            String[] p = value.toString().split(" ");
            int hops = p.length > 1 ? Integer.parseInt(p[1]) : node.toString().equals("1") ? 0 : 999;
            context.write(node, new Text(p[0] + " " + hops));
            for (String next : p[0].split(",")) context.write(new Text(next), new Text("" + (hops + 1)));
        }
    }

    public static class Nearest extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text node, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            String links = "";
            int old = 999, best = 999;
            for (Text v : values) {
                String[] p = v.toString().split(" ");
                if (p.length == 2) {
                    links = p[0];
                    old = Integer.parseInt(p[1]);
                } else {
                    best = Math.min(best, Integer.parseInt(p[0]));
                }
            }
            if (best < old) context.getCounter(Progress.CHANGED).increment(1);
            context.write(node, new Text(links + " " + Math.min(old, best)));
        }
    }

    static long round(Configuration conf, Path in, Path out) throws Exception {
        Job job = Job.getInstance(conf, "Hops");
        job.setJarByClass(Hops.class);
        job.setMapperClass(Spread.class);
        job.setReducerClass(Nearest.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setInputFormatClass(KeyValueTextInputFormat.class);
        FileInputFormat.addInputPath(job, in);
        FileOutputFormat.setOutputPath(job, out);
        if (!job.waitForCompletion(true)) throw new IllegalStateException("round failed");
        return job.getCounters().findCounter(Progress.CHANGED).getValue();
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        FileSystem fs = FileSystem.get(conf);
        Path in = new Path(args[0]);
        long changed = 1;
        for (int i = 0; changed > 0; i++) {
            Path out = new Path(args[1] + "-round" + i);
            changed = round(conf, in, out);
            System.out.printf("round %d: %d changed%n", i, changed);
            if (i > 0) fs.delete(in, true);
            in = out;
        }
        fs.rename(in, new Path(args[1]));
    }
}
