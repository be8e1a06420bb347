import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Warms a JVM up: finds a file's commonest words, with the classes that most programs use. */
public class Exercise extends Configured implements Tool {
  public static class Words extends Mapper<LongWritable, Text, Text, IntWritable> {
    private static final IntWritable ONE = new IntWritable(1);

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().trim().split("\\W+")) {
        context.write(new Text(word.toLowerCase()), ONE);
      }
    }
  }

  public static class Sum extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text word, Iterable<IntWritable> counts, Context context)
        throws IOException, InterruptedException {
      int sum = 0;
      for (IntWritable count : counts) {
        sum += count.get();
      }
      context.write(word, new IntWritable(sum));
    }
  }

  public static class Top extends Reducer<LongWritable, Text, Text, NullWritable> {
    private final Map<String, Double> counts = new HashMap<>();

    @Override
    protected void reduce(LongWritable offset, Iterable<Text> lines, Context context) {
      for (Text line : lines) {
        String[] fields = line.toString().split("\t");
        counts.merge(fields[0], Double.parseDouble(fields[1]), Double::sum);
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      List<String> words = new ArrayList<>(counts.keySet());
      words.sort(Comparator.comparing((String word) -> -counts.get(word)).thenComparing(w -> w));
      for (String word : words.subList(0, 10)) {
        String row = word + "\t" + String.format("%.2f", counts.get(word));
        context.write(new Text(row), NullWritable.get());
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    Path counted = new Path(args[1], "counted");
    Job count = Job.getInstance(getConf(), "count");
    count.setJarByClass(Exercise.class);
    MultipleInputs.addInputPath(count, new Path(args[0]), TextInputFormat.class, Words.class);
    count.setCombinerClass(Sum.class);
    count.setReducerClass(Sum.class);
    count.setNumReduceTasks(2);
    count.setOutputKeyClass(Text.class);
    count.setOutputValueClass(IntWritable.class);
    FileOutputFormat.setOutputPath(count, counted);

    Job top = Job.getInstance(getConf(), "top");
    top.setJarByClass(Exercise.class);
    top.setReducerClass(Top.class);
    FileInputFormat.addInputPath(top, counted);
    FileOutputFormat.setOutputPath(top, new Path(args[1], "top"));
    return count.waitForCompletion(true) && top.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    ToolRunner.run(new Exercise(), args);
  }
}
