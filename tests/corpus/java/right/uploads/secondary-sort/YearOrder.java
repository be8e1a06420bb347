import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

class Reading implements WritableComparable<Reading> {
    int year, degrees;

    public void write(DataOutput out) throws IOException { out.writeInt(year); out.writeInt(degrees); }

    public void readFields(DataInput in) throws IOException { year = in.readInt(); degrees = in.readInt(); }

    public int compareTo(Reading o) { return year != o.year ? year - o.year : o.degrees - degrees; }
}

class ByYear extends Partitioner<Reading, NullWritable> {
    public int getPartition(Reading key, NullWritable value, int n) { return key.year % n; }
}

class SameYear extends WritableComparator {
    protected SameYear() { super(Reading.class, true); }

    public int compare(WritableComparable a, WritableComparable b) { return ((Reading) a).year - ((Reading) b).year; }
}

public class YearOrder {
    public static class M extends Mapper<LongWritable, Text, Reading, NullWritable> {
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            Scanner in = new Scanner(value.toString());
            Reading r = new Reading();
            r.year = in.nextInt();
            in.next();
            r.degrees = in.nextInt();
            context.write(r, NullWritable.get());
        }
    }

    public static class R extends Reducer<Reading, NullWritable, IntWritable, Text> {
        public void reduce(Reading key, Iterable<NullWritable> values, Context context) throws IOException, InterruptedException {
            List<Integer> all = new ArrayList<>();
            for (NullWritable ignored : values) all.add(key.degrees);
            context.write(new IntWritable(key.year), new Text(all.toString()));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "YearOrder");
        job.setJarByClass(YearOrder.class);
        job.setMapperClass(M.class);
        job.setReducerClass(R.class);
        job.setMapOutputKeyClass(Reading.class);
        job.setMapOutputValueClass(NullWritable.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Text.class);
        job.setPartitionerClass(ByYear.class);
        job.setGroupingComparatorClass(SameYear.class);
        job.setNumReduceTasks(2);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
