import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class NGrams {
    public static class GramMapper extends Mapper<Object, Text, Text, IntWritable> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            int n = Integer.parseInt(context.getConfiguration().get("N"));
            List<String> words = Arrays.asList(value.toString().split(" "));
            for (int i = 0; i + n <= words.size(); i++) {
                context.write(new Text(String.join(" ", words.subList(i, i + n))), new IntWritable(1));
            }
        }
    }

    public static class AtLeast extends Reducer<Text, IntWritable, Text, IntWritable> {
        public void reduce(Text key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
            int count = 0;
            for (IntWritable v : values) count += v.get();
            if (count >= context.getConfiguration().getInt("MIN", 0)) context.write(key, new IntWritable(count));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        conf.set("N", args[0]);
        conf.set("MIN", args[1]);
        Job job = Job.getInstance(conf, "NGrams");
        job.setJarByClass(NGrams.class);
        job.setMapperClass(GramMapper.class);
        job.setReducerClass(AtLeast.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[2]));
        FileOutputFormat.setOutputPath(job, new Path(args[3]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
