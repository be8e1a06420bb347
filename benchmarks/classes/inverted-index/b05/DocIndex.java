import java.io.IOException;
import java.util.*;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class DocIndex {
    static class Hit {
        String doc;
        int times;
    }

    public static class DocMapper extends Mapper<LongWritable, Text, Text, Text> {
        private Set<String> skip;
        private int shortest;

        protected void setup(Context context) {
            Configuration conf = context.getConfiguration();
            skip = new HashSet<>(Arrays.asList(conf.getStrings("index.stop", "the", "and", "for")));
            shortest = conf.getInt("index.min", 3);
        }

        protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String line = value.toString().trim();
            if (line.isEmpty()) return;
            String id = StringUtils.substringBefore(line, "\t");
            for (String w : StringUtils.substringAfter(line, "\t").toLowerCase().split("[^\\p{L}]")) {
                if (skip.contains(w) || w.length() < shortest) continue;
                context.write(new Text(w), new Text(id));
            }
        }
    }

    public static class DocReducer extends Reducer<Text, Text, Text, Text> {
        protected void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            Map<String, Hit> hits = new HashMap<>();
            for (Text value : values) {
                Hit hit = hits.computeIfAbsent(value.toString(), d -> new Hit());
                hit.doc = value.toString();
                hit.times++;
            }
            Hit[] sorted = hits.values().toArray(new Hit[hits.size()]);
            Arrays.sort(sorted, (x, y) -> x.times == y.times ? x.doc.compareTo(y.doc) : Integer.compare(y.times, x.times));
            StringBuilder line = new StringBuilder();
            for (Hit hit : sorted) {
                if (line.length() > 0) line.append(' ');
                line.append(hit.doc).append(':').append(hit.times);
            }
            if (sorted.length > 1) context.write(key, new Text(line.toString()));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "docindex");
        job.setJarByClass(DocIndex.class);
        job.setMapperClass(DocMapper.class);
        job.setReducerClass(DocReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
