import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.*;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

public class KMeans {
    public static class Assign extends Mapper<LongWritable, Text, IntWritable, Point> {
        List<Point> centres = new ArrayList<Point>();

        public void setup(Context context) throws IOException {
            Path path = new Path(context.getConfiguration().get("centres"));
            FileSystem fs = path.getFileSystem(context.getConfiguration());
            BufferedReader in = new BufferedReader(new InputStreamReader(fs.open(path)));
            for (String line; (line = in.readLine()) != null; ) centres.add(Point.parse(line.split("\t")[1]));
            in.close();
        }

        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            Point p = Point.parse(value.toString());
            int best = 0;
            for (int i = 1; i < centres.size(); i++)
                if (p.distance(centres.get(i)) < p.distance(centres.get(best))) best = i;
            context.write(new IntWritable(best), p);
        }
    }

    public static class Mean extends Reducer<IntWritable, Point, IntWritable, Point> {
        public void reduce(IntWritable key, Iterable<Point> points, Context context) throws IOException, InterruptedException {
            Point mean = new Point();
            int n = 0;
            for (Point p : points) { mean.x += p.x; mean.y += p.y; n++; }
            mean.x /= n;
            mean.y /= n;
            context.write(key, mean);
        }
    }

    static void step(Configuration conf, String[] args) throws Exception {
        Job job = Job.getInstance(conf, "KMeans");
        job.setJarByClass(KMeans.class);
        job.setMapperClass(Assign.class);
        job.setReducerClass(Mean.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Point.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        job.waitForCompletion(false);
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        FileSystem fs = FileSystem.get(conf);
        Path centres = new Path("centres.txt");
        FSDataOutputStream out = fs.create(centres, true);
        out.writeBytes("0\t1 1\n1\t2 1\n");
        out.close();
        conf.set("centres", fs.makeQualified(centres).toString());
        for (int i = 0; i < 3; i++) {
            if (fs.exists(new Path(args[1]))) fs.delete(new Path(args[1]), true);
            step(conf, args);
            FileUtil.copy(fs, new Path(args[1], "part-r-00000"), fs, centres, false, true, conf);
        }
    }
}
