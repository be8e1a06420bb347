package favourites;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Writes one line for each number of users, with the titles that so many chose. */
public class GroupJob {
    static Job create(Configuration conf, Path counts, Path output) throws IOException {
        Job job = Job.getInstance(conf, "group");
        FileInputFormat.addInputPath(job, counts);
        job.setMapperClass(CountMapper.class);
        job.setMapOutputKeyClass(IntWritable.class);
        job.setMapOutputValueClass(Text.class);
        job.setReducerClass(TitlesReducer.class);
        job.setNumReduceTasks(1);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(NullWritable.class);
        FileOutputFormat.setOutputPath(job, output);
        return job;
    }

    public static class CountMapper extends Mapper<LongWritable, Text, IntWritable, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context)
                throws IOException, InterruptedException {
            String[] fields = line.toString().split("\t", 2);
            context.write(new IntWritable(Integer.parseInt(fields[0])), new Text(fields[1]));
        }
    }

    public static class TitlesReducer extends Reducer<IntWritable, Text, Text, NullWritable> {
        @Override
        protected void reduce(IntWritable users, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            List<Text> titles = new ArrayList<>();
            for (Text value : values) {
                titles.add(new Text(value));
            }
            Collections.sort(titles); // Text sorts by its UTF-8 bytes
            String start = users + " users have liked the following film(s): ";
            StringJoiner row = new StringJoiner(", ", start, "");
            for (Text title : titles) {
                row.add(title.toString());
            }
            context.write(new Text(row.toString()), NullWritable.get());
        }
    }
}
