import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

public class MostRated extends Configured implements Tool {
    static String read(Text text) {
        return text.toString();
    }

    static Text text(String string) {
        return new Text(string);
    }

    public static class Movies extends Mapper<Object, Text, Text, Text> {
        public void map(Object key, Text value, Context out)
                throws IOException, InterruptedException {
            String[] parts = read(value).split("::");
            if (parts.length > 1) out.write(text(parts[0]), text("T" + parts[1]));
        }
    }

    public static class Ratings extends Mapper<Object, Text, Text, Text> {
        public void map(Object key, Text value, Context out)
                throws IOException, InterruptedException {
            String[] parts = read(value).split("::");
            if (parts.length > 1) out.write(text(parts[1]), text("R"));
        }
    }

    public static class Join extends Reducer<Text, Text, IntWritable, Text> {
        public void reduce(Text id, Iterable<Text> values, Context out)
                throws IOException, InterruptedException {
            String title = null;
            int count = 0;
            for (Text value : values) {
                if (value.charAt(0) == 'T') title = read(value).substring(1);
                else count++;
            }
            if (title != null && count > 0) out.write(new IntWritable(count), text(title));
        }
    }

    // The shuffle sorts by this key: the count, turned round and padded, and then the title.
    public static class Rank extends Mapper<Text, Text, Text, Text> {
        public void map(Text count, Text title, Context out)
                throws IOException, InterruptedException {
            String place = String.format("%010d", Integer.MAX_VALUE - Long.parseLong(read(count)));
            out.write(text(place + " " + read(title)), count);
        }
    }

    public static class FirstTen extends Reducer<Text, Text, Text, Text> {
        private int written = 0;

        public void reduce(Text key, Iterable<Text> counts, Context out)
                throws IOException, InterruptedException {
            for (Text count : counts) {
                if (written++ < 10) out.write(text(read(key).split(" ", 2)[1]), count);
            }
        }
    }

    public int run(String[] args) throws Exception {
        Job join = Job.getInstance(getConf(), "join");
        join.setJarByClass(MostRated.class);
        MultipleInputs.addInputPath(join, new Path(args[0]), TextInputFormat.class, Movies.class);
        MultipleInputs.addInputPath(join, new Path(args[1]), TextInputFormat.class, Ratings.class);
        join.setReducerClass(Join.class);
        join.setMapOutputKeyClass(Text.class);
        join.setOutputKeyClass(IntWritable.class);
        join.setOutputValueClass(Text.class);
        FileOutputFormat.setOutputPath(join, new Path(args[2]));
        if (!join.waitForCompletion(true)) return 1;

        Job rank = Job.getInstance(getConf(), "rank");
        rank.setJarByClass(MostRated.class);
        rank.setInputFormatClass(KeyValueTextInputFormat.class);
        rank.setMapperClass(Rank.class);
        rank.setReducerClass(FirstTen.class);
        rank.setOutputKeyClass(Text.class);
        rank.setOutputValueClass(Text.class);
        rank.getConfiguration().set("mapreduce.output.textoutputformat.separator", "::");
        FileInputFormat.addInputPath(rank, new Path(args[2]));
        FileOutputFormat.setOutputPath(rank, new Path(args[3]));
        return rank.waitForCompletion(true) ? 0 : 1;
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new MostRated(), args));
    }
}
