import org.apache.hadoop.filecache.DistributedCache;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Filtered {
    public static class Keep extends Mapper<LongWritable, Text, Text, IntWritable> {
        private final Set<String> stop = new HashSet<String>();

        @Override
        protected void setup(Context context) throws IOException {
            BufferedReader in = new BufferedReader(new FileReader(DistributedCache.getLocalCacheFiles(context.getConfiguration())[0].toString()));
            String word;
            while ((word = in.readLine()) != null) stop.add(word.trim());
            in.close();
        }

        @Override
        protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            for (String w : value.toString().toLowerCase().split("[^\\p{L}]+")) {
                if (!w.isEmpty() && !stop.contains(w)) context.write(new Text(w), new IntWritable(1));
            }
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
        DistributedCache.addCacheFile(new Path(args[2]).toUri(), conf);
        Job job = Job.getInstance(conf, "Filtered");
        job.setJarByClass(Filtered.class);
        job.setMapperClass(Keep.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
