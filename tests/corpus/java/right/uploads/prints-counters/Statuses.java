import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

public class Statuses {
    public static class Tally extends Mapper<LongWritable, Text, NullWritable, NullWritable> {
        public void map(LongWritable key, Text value, Context context) {
            context.getCounter("status", value.toString().split(" ")[2]).increment(1);
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "Statuses");
        job.setJarByClass(Statuses.class);
        job.setMapperClass(Tally.class);
        job.setOutputKeyClass(NullWritable.class);
        job.setOutputValueClass(NullWritable.class);
        job.setNumReduceTasks(0);
        job.setOutputFormatClass(NullOutputFormat.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        job.waitForCompletion(true);
        for (Counter c : job.getCounters().getGroup("status")) System.out.println(c.getName() + "\t" + c.getValue());
        System.out.println("all\t" + job.getCounters().findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue());
    }
}
