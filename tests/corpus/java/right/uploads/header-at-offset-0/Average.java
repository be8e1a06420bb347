import java.io.IOException;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

public class Average
{
    public static class AvgMap extends Mapper<LongWritable, Text, IntWritable, FloatWritable>
    {
        public void map(LongWritable key, Text value, Context con) throws IOException, InterruptedException
        {
            if (key.get() == 0)
                return;
            String cols[] = value.toString().split(",");
            con.write(new IntWritable(new Integer(cols[1])), new FloatWritable(Float.valueOf(cols[2])));
        }
    }

    public static class AvgReduce extends Reducer<IntWritable, FloatWritable, IntWritable, Text>
    {
        public void reduce(IntWritable key, Iterable<FloatWritable> values, Context con) throws IOException, InterruptedException
        {
            float sum = 0, n = 0;
            for (FloatWritable v : values) { sum += v.get(); n++; }
            System.out.println(key + " has " + n);
            con.write(key, new Text(new java.text.DecimalFormat("0.00").format(sum / n)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        conf.set("mapred.textoutputformat.separator", ",");
        Job job = Job.getInstance(conf, "Average");
        job.setJarByClass(Average.class);
        job.setMapperClass(AvgMap.class);
        job.setReducerClass(AvgReduce.class);
        job.setMapOutputKeyClass(IntWritable.class);
        job.setMapOutputValueClass(FloatWritable.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
