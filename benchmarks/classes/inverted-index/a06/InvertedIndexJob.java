import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

public class InvertedIndexJob {
    public static class WordMapper extends Mapper<LongWritable, Text, Text, Text> {
        private HashSet<String> stopWords = new HashSet<String>();

        @Override
        public void setup(Context context) {
            stopWords.add("the");
            stopWords.add("and");
            stopWords.add("for");
        }

        @Override
        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            // Get the document id and the text
            String[] parts = value.toString().split("\t");
            String docId = parts[0];
            String text = parts[1].toLowerCase().replaceAll("[^a-z]+", " ");
            String[] words = text.split(" ");
            for (String word : words) {
                if (word.length() >= 3 && !stopWords.contains(word)) {
                    context.write(new Text(word), new Text(docId));
                }
            }
        }
    }

    public static class WordReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            HashMap<String, Integer> docCounts = new HashMap<String, Integer>();
            for (Text value : values) {
                String docId = value.toString();
                docCounts.put(docId, docCounts.getOrDefault(docId, 0) + 1);
            }
            if (docCounts.size() < 2) {
                return;
            }
            List<Map.Entry<String, Integer>> list = new ArrayList<>(docCounts.entrySet());
            Collections.sort(list, new Comparator<Map.Entry<String, Integer>>() {
                public int compare(Map.Entry<String, Integer> o1, Map.Entry<String, Integer> o2) {
                    if (!o1.getValue().equals(o2.getValue())) {
                        return o2.getValue().compareTo(o1.getValue());
                    }
                    return o1.getKey().compareTo(o2.getKey());
                }
            });
            StringBuilder sb = new StringBuilder();
            for (Map.Entry<String, Integer> entry : list) {
                sb.append(entry.getKey()).append(":").append(entry.getValue()).append(" ");
            }
            context.write(key, new Text(sb.toString().trim()));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        String[] otherArgs = new GenericOptionsParser(conf, args).getRemainingArgs();
        if (otherArgs.length != 2) {
            System.err.println("Usage: InvertedIndexJob <in> <out>");
            System.exit(2);
        }
        FileSystem.get(conf).delete(new Path(otherArgs[1]), true);
        Job job = Job.getInstance(conf, "InvertedIndexJob");
        job.setJarByClass(InvertedIndexJob.class);
        job.setMapperClass(WordMapper.class);
        job.setReducerClass(WordReducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Text.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(otherArgs[0]));
        FileOutputFormat.setOutputPath(job, new Path(otherArgs[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
