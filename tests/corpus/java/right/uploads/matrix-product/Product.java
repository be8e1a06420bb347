import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

public class Product {
    public static class Cell extends ArrayWritable {
        public Cell() { super(Text.class); }

        Cell(String... parts) {
            this();
            set(Arrays.stream(parts).map(Text::new).toArray(Text[]::new));
        }
    }

    public static class Fan extends Mapper<LongWritable, Text, Text, Cell> {
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] f = value.toString().split(",");
            for (int k = 0; k < 2; k++) {
                if (f[0].equals("A")) context.write(new Text(f[1] + "," + k), new Cell(f[2], f[3]));
                else context.write(new Text(k + "," + f[2]), new Cell(f[1], f[3]));
            }
        }
    }

    public static class Dot extends Reducer<Text, Cell, Text, IntWritable> {
        public void reduce(Text key, Iterable<Cell> cells, Context context) throws IOException, InterruptedException {
            int[] terms = {1, 1};
            for (Cell c : cells) terms[Integer.parseInt(c.toStrings()[0])] *= Integer.parseInt(c.toStrings()[1]);
            context.write(key, new IntWritable(terms[0] + terms[1]));
        }
    }

    public static class Driver {
    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "Product");
        job.setJarByClass(Product.class);
        job.setMapperClass(Fan.class);
        job.setReducerClass(Dot.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Cell.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        job.setInputFormatClass(NLineInputFormat.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        NLineInputFormat.setNumLinesPerSplit(job, 3);
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
    }
}
