import java.io.IOException;
import java.util.ArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Task1 {
  public static class TokenizerMapper extends Mapper<Object, Text, Text, Text> {
    public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
      String[] arr = value.toString().split(",");
      if (!arr[0].equals("date")) {
        if (arr[5].equals("0")) {
          if (!arr[4].equals("")) {
            String d = arr[4];
            if (d.charAt(0) == '-') d = "0";
            context.write(new Text(arr[2].toUpperCase()), new Text(arr[1] + " " + d));
          }
        }
      }
    }
  }

  public static class IntSumReducer extends Reducer<Text, Text, Text, Text> {
    public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
      ArrayList<String> names = new ArrayList<String>();
      ArrayList<Integer> delays = new ArrayList<Integer>();
      for (Text val : values) {
        names.add(val.toString().split(" ")[0]);
        delays.add(Integer.valueOf(val.toString().split(" ")[1]));
      }
      double sum = 0;
      for (int i = 0; i < delays.size(); i++) sum = sum + delays.get(i);
      String best = "";
      double max = -1.0;
      for (int i = 0; i < names.size(); i++) {
        double s = 0;
        int c = 0;
        for (int j = 0; j < names.size(); j++) {
          if (names.get(j).equals(names.get(i))) {
            s = s + delays.get(j);
            c = c + 1;
          }
        }
        if (s / c > max) {
          max = s / c;
          best = names.get(i);
        } else if (s / c == max && names.get(i).compareTo(best) < 0) {
          best = names.get(i);
        }
      }
      //System.out.println(key + " " + best);
      if (names.size() >= 3)
        context.write(key, new Text(names.size() + "\t" + String.format("%.2f", sum / names.size()) + "\t" + best));
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf, "homework");
    job.setJarByClass(Task1.class);
    job.setMapperClass(TokenizerMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
