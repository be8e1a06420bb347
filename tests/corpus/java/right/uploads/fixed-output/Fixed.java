import java.io.IOException;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

class Fixed {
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

    static public void main(String... args) throws Exception {
        args = new String[] {args[0], "results/q1"};
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "Fixed");
        job.setJarByClass(Fixed.class);
        job.setMapperClass(CityMapper.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
