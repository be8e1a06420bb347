import java.io.IOException;
import java.util.StringTokenizer;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class WordCount {

  public static class TokenizerMapper
       extends Mapper<Object, Text, Text, Text>{

    private final static IntWritable one = new IntWritable(1);
    private Text word = new Text();

    public void map(Object key, Text value, Context context
                    ) throws IOException, InterruptedException {
      StringTokenizer itr = new StringTokenizer(value.toString(), "\n");
      while (itr.hasMoreTokens()) {
        String[] cols = itr.nextToken().split(",");
        if (cols[4].equals("delay") || cols[4].equals("") || cols[5].equals("1")) continue;
        word.set(cols[2].toUpperCase());
        context.write(word, new Text(cols[1] + "," + cols[4]));
      }
    }
  }

  public static class IntSumReducer
       extends Reducer<Text,Text,Text,Text> {
    private Text result = new Text();

    public void reduce(Text key, Iterable<Text> values,
                       Context context
                       ) throws IOException, InterruptedException {
      int sum = 0;
      int num = 0;
      TreeMap<String, Integer> m1 = new TreeMap<String, Integer>();
      TreeMap<String, Integer> m2 = new TreeMap<String, Integer>();
      for (Text val : values) {
        String c = val.toString().substring(0, 2);
        int d = Integer.parseInt(val.toString().substring(3));
        if (!m1.containsKey(c)) {
          m1.put(c, 0);
          m2.put(c, 0);
        }
        if (d > 0) {
          sum += d;
          m1.put(c, m1.get(c) + d);
        }
        m2.put(c, m2.get(c) + 1);
        num += 1;
      }
      String w = m1.firstKey();
      for (String c : m1.keySet()) {
        if ((float) m1.get(c) / (float) m2.get(c) > (float) m1.get(w) / (float) m2.get(w)) w = c;
      }
      result.set(num + "\t" + String.format("%.2f", (float) sum / (float) num) + "\t" + w);
      if (num >= 3) context.write(key, result);
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf, "homework");
    job.setJarByClass(WordCount.class);
    job.setMapperClass(TokenizerMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(Text.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
