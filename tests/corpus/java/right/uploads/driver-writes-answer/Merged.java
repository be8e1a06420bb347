import java.util.zip.GZIPInputStream;
import org.apache.hadoop.io.compress.GzipCodec;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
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

public class Merged {
    public static class WordMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
        @Override
        public void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            for (String w : line.toString().toLowerCase().split("\\s+")) {
                if (!w.isEmpty()) context.write(new Text(w), new IntWritable(1));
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
        conf.setBoolean("mapreduce.map.output.compress", true);
        Path parts = new Path(System.getProperty("java.io.tmpdir"), "parts" + System.nanoTime());
        Job job = Job.getInstance(conf, "Merged");
        job.setJarByClass(Merged.class);
        job.setMapperClass(WordMapper.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        job.setNumReduceTasks(3);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, parts);
        FileOutputFormat.setOutputCompressorClass(job, GzipCodec.class);
        job.waitForCompletion(true);

        List<String> lines = new ArrayList<>();
        try (FileSystem fs = FileSystem.get(conf)) {
            for (FileStatus part : fs.globStatus(new Path(parts, "part-*"))) {
                new BufferedReader(new InputStreamReader(new GZIPInputStream(fs.open(part.getPath())))).lines().forEach(lines::add);
            }
        }
        Collections.sort(lines);
        try (PrintWriter out = new PrintWriter(args[1])) {
            lines.forEach(out::println);
        }
    }
}
