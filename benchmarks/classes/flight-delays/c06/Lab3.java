import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

// lab 3, sorry its messy
public class Lab3 {
    static int debug = 0;

    public static class LabMap extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String s = value.toString();
            String piece = "";
            ArrayList<String> pieces = new ArrayList<>();
            for (int i = 0; i < s.length(); i++) {
                if (s.charAt(i) == ',') {
                    pieces.add(piece);
                    piece = "";
                } else {
                    piece += s.charAt(i);
                }
            }
            // last piece is the cancelled flag
            if (piece.equals("0") && pieces.get(4).length() >= 1) {
                String late = pieces.get(4).contains("-") ? "0" : pieces.get(4);
                if (debug == 1) System.out.println(pieces);
                context.write(new Text(pieces.get(2).toUpperCase()), new Text(pieces.get(1) + "-" + late));
            }
        }
    }

    public static class LabReduce extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            ArrayList<String> airlines = new ArrayList<>();
            ArrayList<Double> sums = new ArrayList<>();
            ArrayList<Integer> nums = new ArrayList<>();
            for (Text t : values) {
                String[] x = t.toString().split("-");
                int idx = airlines.indexOf(x[0]);
                if (idx == -1) {
                    airlines.add(x[0]);
                    sums.add(Double.parseDouble(x[1]));
                    nums.add(1);
                } else {
                    sums.set(idx, sums.get(idx) + Double.parseDouble(x[1]));
                    nums.set(idx, nums.get(idx) + 1);
                }
            }
            double all = 0;
            int howMany = 0;
            ArrayList<Double> avgs = new ArrayList<>();
            for (int i = 0; i < airlines.size(); i++) {
                all += sums.get(i);
                howMany += nums.get(i);
                avgs.add(sums.get(i) / nums.get(i));
            }
            ArrayList<String> tied = new ArrayList<>();
            for (int i = 0; i < avgs.size(); i++) {
                if (avgs.get(i).equals(Collections.max(avgs))) tied.add(airlines.get(i));
            }
            if (howMany > 2) {
                context.write(key, new Text("" + howMany + "\t" + String.format("%.2f", all / howMany) + "\t" + Collections.min(tied)));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "word count");
        job.setJarByClass(Lab3.class);
        job.setMapperClass(LabMap.class);
        job.setReducerClass(LabReduce.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
