import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

public class Ex2 {
    public static class Ex2Mapper extends Mapper<Object, Text, Text, Text> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            String[] words = value.toString().split("\\W+");
            for (int i = 1; i < words.length; i++) {
                String w = words[i].toLowerCase();
                if (w.equalsIgnoreCase("the") || w.equalsIgnoreCase("and") || w.equalsIgnoreCase("for")) {
                    // do nothing
                } else if (w.length() >= 3) {
                    context.write(new Text(w), new Text(words[0]));
                }
            }
        }
    }

    public static class Ex2Reducer extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            HashMap<String, Integer> count = new HashMap<>();
            for (Text t : values) {
                count.putIfAbsent(t.toString(), 0);
                count.put(t.toString(), count.get(t.toString()) + 1);
            }
            TreeMap<Integer, TreeSet<String>> byCount = new TreeMap<>(Collections.reverseOrder());
            for (String doc : count.keySet()) {
                if (byCount.get(count.get(doc)) == null) byCount.put(count.get(doc), new TreeSet<>());
                byCount.get(count.get(doc)).add(doc);
            }
            String result = "";
            for (int c : byCount.keySet())
                for (String doc : byCount.get(c))
                    result += " " + doc + ":" + c;
            if (count.size() >= 2)
                context.write(key, new Text(result.substring(1)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        String[] otherArgs = new GenericOptionsParser(conf, args).getRemainingArgs();
        if (otherArgs.length != 2) {
            System.err.println("Usage: Ex2 <in> <out>");
            System.exit(2);
        }
        Job job = Job.getInstance(conf, "ex2");
        job.setJarByClass(Ex2.class);
        job.setMapperClass(Ex2Mapper.class);
        job.setReducerClass(Ex2Reducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(otherArgs[0]));
        FileOutputFormat.setOutputPath(job, new Path(otherArgs[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
