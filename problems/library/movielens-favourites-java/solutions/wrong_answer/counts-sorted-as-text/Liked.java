import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

public class Liked extends Configured implements Tool {
    static String[] fields(Text line) {
        // A comma that an even number of quotation marks follows is outside them.
        String[] fields = line.toString().split(",(?=([^\"]*\"[^\"]*\")*[^\"]*$)");
        for (int i = 0; i < fields.length; i++) {
            fields[i] = fields[i].replaceAll("^\"|\"$", "").replace("\"\"", "\"");
        }
        return fields;
    }

    public static class Ratings extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable offset, Text line, Context out)
                throws IOException, InterruptedException {
            String[] row = line.toString().split(",");
            if (offset.get() == 0 || row.length < 3) return;
            out.write(new Text(row[0]), new Text(row[1] + " " + row[2]));
        }
    }

    public static class Best extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text user, Iterable<Text> ratings, Context out)
                throws IOException, InterruptedException {
            int best = 0;
            float most = -1;
            for (Text rating : ratings) {
                String[] parts = rating.toString().split(" ");
                int film = Integer.parseInt(parts[0]);
                float stars = Float.parseFloat(parts[1]);
                if (stars > most || stars == most && film < best) {
                    best = film;
                    most = stars;
                }
            }
            out.write(new Text(Integer.toString(best)), new Text("U"));
        }
    }

    public static class Titles extends Mapper<LongWritable, Text, Text, Text> {
        public void map(LongWritable offset, Text line, Context out)
                throws IOException, InterruptedException {
            String[] row = fields(line);
            if (offset.get() == 0 || row.length < 2) return;
            out.write(new Text(row[0]), new Text("T" + row[1]));
        }
    }

    public static class Users extends Mapper<Text, Text, Text, Text> {}

    // Its key is the count and the title, so that the next job's shuffle sorts by both.
    public static class Join extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text film, Iterable<Text> values, Context out)
                throws IOException, InterruptedException {
            String title = null;
            int users = 0;
            for (Text value : values) {
                if (value.charAt(0) == 'T') title = value.toString().substring(1);
                else users++;
            }
            if (title == null || users == 0) return;
            out.write(new Text(String.format("%d %s", users, title)), new Text(title));
        }
    }

    static int users(Object key) {
        return Integer.parseInt(key.toString().split(" ")[0]);
    }

    public static class SameCount extends WritableComparator {
        public SameCount() {
            super(Text.class, true);
        }

        @SuppressWarnings("rawtypes")
        public int compare(WritableComparable one, WritableComparable other) {
            return Integer.compare(users(one), users(other));
        }
    }

    public static class Lines extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text key, Iterable<Text> titles, Context out)
                throws IOException, InterruptedException {
            List<String> all = new ArrayList<>();
            for (Text title : titles) all.add(title.toString());
            String start = users(key) + " users have liked the following film(s): ";
            out.write(new Text(start + String.join(", ", all)), null);
        }
    }

    private Job job(String prefix, String name) throws IOException {
        Job job = Job.getInstance(getConf(), name);
        job.setJarByClass(Liked.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileOutputFormat.setOutputPath(job, new Path(prefix + name));
        return job;
    }

    public int run(String[] args) throws Exception {
        Job first = job(args[2], "job1");
        FileInputFormat.addInputPath(first, new Path(args[0]));
        first.setMapperClass(Ratings.class);
        first.setReducerClass(Best.class);
        if (!first.waitForCompletion(true)) return 1;

        Job second = job(args[2], "job2");
        Path favourites = new Path(args[2] + "job1/part-r-00000");
        MultipleInputs.addInputPath(second, favourites, KeyValueTextInputFormat.class, Users.class);
        MultipleInputs.addInputPath(second, new Path(args[1]), TextInputFormat.class, Titles.class);
        second.setReducerClass(Join.class);
        second.setOutputFormatClass(SequenceFileOutputFormat.class);
        if (!second.waitForCompletion(true)) return 1;

        Job third = job(args[2], "job3");
        FileInputFormat.addInputPath(third, new Path(args[2] + "job2"));
        third.setInputFormatClass(SequenceFileInputFormat.class);
        third.setGroupingComparatorClass(SameCount.class);
        third.setReducerClass(Lines.class);
        return third.waitForCompletion(true) ? 0 : 1;
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new Liked(), args));
    }
}
