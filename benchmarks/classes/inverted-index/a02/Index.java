import java.io.IOException;
import java.util.StringTokenizer;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Index {
  public static class TokenizerMapper extends Mapper<Object, Text, Text, Text> {
    private Text word = new Text();

    public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
      String line = value.toString();
      String id = line.substring(0, line.indexOf("\t"));
      String rest = line.substring(line.indexOf("\t") + 1).replaceAll("[^a-zA-Z]", " ").toLowerCase();
      StringTokenizer itr = new StringTokenizer(rest);
      while (itr.hasMoreTokens()) {
        String w = itr.nextToken();
        if (w.length() > 2 && !w.equals("the") && !w.equals("and") && !w.equals("for")) {
          word.set(w);
          context.write(word, new Text(id));
        }
      }
    }
  }

  public static class ListReducer extends Reducer<Text, Text, Text, Text> {
    public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
      TreeMap<String, Integer> map = new TreeMap<String, Integer>();
      for (Text val : values) {
        if (map.containsKey(val.toString())) {
          map.put(val.toString(), map.get(val.toString()) + 1);
        } else {
          map.put(val.toString(), 1);
        }
      }
      if (map.size() > 1) {
        String out = "";
        // take the biggest out each time
        while (!map.isEmpty()) {
          String best = map.firstKey();
          for (String d : map.keySet()) {
            if (map.get(d) > map.get(best)) best = d;
          }
          out = out + best + ":" + map.remove(best) + " ";
        }
        context.write(key, new Text(out.trim()));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf, "Index");
    job.setJarByClass(Index.class);
    job.setMapperClass(TokenizerMapper.class);
    job.setReducerClass(ListReducer.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(Text.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
