import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Vector;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

public class OldApiDelay {
    public static class E_Mapper extends MapReduceBase implements Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable key, Text value, OutputCollector<Text, Text> output, Reporter reporter) throws IOException {
            String line = value.toString();
            if (line.contains("carrier") || line.endsWith(",1") || line.contains(",,")) {
                return;
            }
            String[] row = line.split(",");
            Integer late = Integer.valueOf(row[4]);
            output.collect(new Text(row[2].toUpperCase()), new Text(row[1] + "_" + (late < 0 ? 0 : late)));
        }
    }

    public static class E_Reduce extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter) throws IOException {
            Vector<String> v = new Vector<String>();
            while (values.hasNext()) {
                v.addElement(values.next().toString());
            }
            if (v.size() <= 2) return;
            Collections.sort(v);
            int grand = 0, i = 0;
            double record = -1;
            String holder = null;
            while (i < v.size()) {
                String cur = v.get(i).split("_")[0];
                int start = i, sub = 0;
                while (i < v.size() && v.get(i).startsWith(cur + "_")) {
                    sub += Integer.parseInt(v.get(i).split("_")[1]);
                    i++;
                }
                grand += sub;
                if ((double) sub / (i - start) > record) {
                    record = (double) sub / (i - start);
                    holder = cur;
                }
            }
            output.collect(key, new Text(v.size() + "\t" + String.format("%.2f", (double) grand / v.size()) + "\t" + holder));
        }
    }

    public static void main(String[] args) throws Exception {
        JobConf conf = new JobConf(OldApiDelay.class);
        conf.setOutputKeyClass(Text.class);
        conf.setOutputValueClass(Text.class);
        conf.setMapperClass(E_Mapper.class);
        conf.setReducerClass(E_Reduce.class);
        FileInputFormat.setInputPaths(conf, new Path(args[0]));
        FileOutputFormat.setOutputPath(conf, new Path(args[1]));
        JobClient.runJob(conf);
    }
}
