import java.io.IOException;
import java.util.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.*;

public class LineIndexer {
    public static class LineIndexMapper extends MapReduceBase implements Mapper<LongWritable, Text, Text, Text> {
        private final static Text word = new Text();
        private final static Text location = new Text();

        public void map(LongWritable key, Text val, OutputCollector<Text, Text> output, Reporter reporter) throws IOException {
            StringTokenizer itr = new StringTokenizer(val.toString(), " \t.,;:!?'\"()-");
            location.set(itr.nextToken());
            while (itr.hasMoreTokens()) {
                word.set(itr.nextToken().toLowerCase());
                if (word.getLength() >= 3 && !isStop(word.toString())) {
                    output.collect(word, location);
                }
            }
        }

        static boolean isStop(String s) {
            switch (s) {
                case "the": case "and": case "for": return true;
                default: return false;
            }
        }
    }

    public static class LineIndexReducer extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter) throws IOException {
            Map<String, Integer> seen = new TreeMap<String, Integer>();
            int most = 0;
            while (values.hasNext()) {
                String d = values.next().toString();
                Integer n = seen.get(d);
                n = (n == null) ? 1 : n + 1;
                seen.put(d, n);
                most = Math.max(most, n);
            }
            boolean first = true;
            StringBuffer toReturn = new StringBuffer();
            for (int c = most; c > 0; c--) {
                for (String d : seen.keySet()) {
                    if (seen.get(d) != c) continue;
                    if (!first) toReturn.append(" ");
                    first = false;
                    toReturn.append(d + ":" + c);
                }
            }
            if (seen.size() >= 2) output.collect(key, new Text(toReturn.toString()));
        }
    }

    public static void main(String[] args) throws Exception {
        JobConf conf = new JobConf(LineIndexer.class);
        conf.setOutputKeyClass(Text.class);
        conf.setOutputValueClass(Text.class);
        conf.setMapperClass(LineIndexMapper.class);
        conf.setReducerClass(LineIndexReducer.class);
        FileInputFormat.setInputPaths(conf, new Path(args[0]));
        FileOutputFormat.setOutputPath(conf, new Path(args[1]));
        JobClient.runJob(conf);
    }
}
