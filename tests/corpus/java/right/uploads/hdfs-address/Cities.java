import java.io.IOException;
import java.net.URI;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Cities {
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

    public static class SwapMapper extends Mapper<LongWritable, Text, IntWritable, Text> {
        public void map(LongWritable k, Text v, Context c) throws IOException, InterruptedException {
            String[] p = v.toString().split("\t");
            c.write(new IntWritable(-Integer.parseInt(p[1])), new Text(p[0]));
        }
    }

    public static class RankReducer extends Reducer<IntWritable, Text, Text, IntWritable> {
        public void reduce(IntWritable k, Iterable<Text> vs, Context c) throws IOException, InterruptedException {
            TreeSet<String> names = new TreeSet<>();
            for (Text v : vs) names.add(v.toString());
            for (String n : names) c.write(new Text(n), new IntWritable(-k.get()));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Path between = new Path("hdfs://localhost:9000/user/omar/between");
        FileSystem hdfs = FileSystem.get(URI.create("hdfs://localhost:9000/"), conf);
        if (hdfs.exists(between)) hdfs.delete(between, true);
        Job job = Job.getInstance(conf, "Cities");
        job.setJarByClass(Cities.class);
        job.setMapperClass(CityMapper.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, between);
        if (!job.waitForCompletion(true)) System.exit(1);

        Job second = Job.getInstance(conf, "rank");
        second.setJarByClass(Cities.class);
        second.setMapperClass(SwapMapper.class);
        second.setReducerClass(RankReducer.class);
        second.setMapOutputKeyClass(IntWritable.class);
        second.setMapOutputValueClass(Text.class);
        second.setOutputKeyClass(Text.class);
        second.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(second, between);
        FileOutputFormat.setOutputPath(second, new Path(args[1]));
        boolean ok = second.waitForCompletion(true);
        System.exit(ok ? 0 : 1);
    }
}
