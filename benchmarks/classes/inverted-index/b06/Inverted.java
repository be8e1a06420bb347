import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Inverted {
    public static class InvMapper extends Mapper<LongWritable, Text, Text, Text> {
        List<String> stopwords = Arrays.asList("the", "and", "for");

        public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            String[] line = value.toString().split("\t", 2);
            StringTokenizer tokenizer = new StringTokenizer(line[1].toLowerCase().replaceAll("[^a-z]", " "));
            while (tokenizer.hasMoreTokens()) {
                String token = tokenizer.nextToken();
                if (!stopwords.contains(token) && token.length() >= 3) {
                    context.write(new Text(token), new Text(line[0]));
                }
            }
        }
    }

    public static class InvReducer extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            Map<String, Integer> freq = new HashMap<>();
            for (Text value : values) {
                freq.put(value.toString(), freq.getOrDefault(value.toString(), 0) + 1);
            }
            List<String> docs = new ArrayList<>(freq.keySet());
            Collections.sort(docs);
            docs.sort((a, b) -> freq.get(b) - freq.get(a));
            StringBuilder builder = new StringBuilder();
            for (String doc : docs) {
                builder.append(doc + ":" + freq.get(doc) + " ");
            }
            builder.deleteCharAt(builder.length() - 1);
            if (docs.size() >= 2) {
                context.write(key, new Text(builder.toString()));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "inverted");
        job.setJarByClass(Inverted.class);
        job.setMapperClass(InvMapper.class);
        job.setReducerClass(InvReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
