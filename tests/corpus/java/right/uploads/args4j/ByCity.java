import org.kohsuke.args4j.CmdLineParser;
import org.kohsuke.args4j.Option;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class ByCity {
    static final class Args {
        @Option(name = "-input", required = true) String input;
        @Option(name = "-output", required = true) String output;
        @Option(name = "-reducers") int reducers = 1;
    }

    public static class CityMapper extends Mapper<Object, Text, Text, IntWritable> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            String[] f = value.toString().split(",");
            if (f[0].equals("id")) return;
            context.write(new Text(f[1]), new IntWritable(Integer.parseInt(f[3])));
        }
    }

    public static class SumReducer extends Reducer<Text, IntWritable, Text, IntWritable> {
        @Override
        public void reduce(Text key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
            int total = 0;
            for (IntWritable v : values) total += v.get();
            context.write(key, new IntWritable(total));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Args given = new Args();
        new CmdLineParser(given).parseArgument(args);
        Job job = Job.getInstance(conf, "ByCity");
        job.setJarByClass(ByCity.class);
        job.setMapperClass(CityMapper.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        job.setNumReduceTasks(given.reducers);
        FileInputFormat.addInputPath(job, new Path(given.input));
        FileOutputFormat.setOutputPath(job, new Path(given.output));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
