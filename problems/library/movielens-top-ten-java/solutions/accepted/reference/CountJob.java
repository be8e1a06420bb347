package topten;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Joins films with their ratings, and writes {@code Title::count} for each film that has any. */
public class CountJob {
    static Job create(Configuration conf, Path movies, Path ratings, Path output)
            throws IOException {
        Job job = Job.getInstance(conf, "count");
        job.setJarByClass(CountJob.class);
        MultipleInputs.addInputPath(job, movies, TextInputFormat.class, MovieMapper.class);
        MultipleInputs.addInputPath(job, ratings, TextInputFormat.class, RatingMapper.class);
        job.setMapOutputKeyClass(IntWritable.class);
        job.setMapOutputValueClass(Film.class);
        job.setCombinerClass(MergeCombiner.class);
        job.setReducerClass(JoinReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(NullWritable.class);
        FileOutputFormat.setOutputPath(job, output);
        return job;
    }

    public static class MovieMapper extends Mapper<LongWritable, Text, IntWritable, Film> {
        @Override
        protected void map(LongWritable offset, Text line, Context context)
                throws IOException, InterruptedException {
            String[] fields = Latin1.decode(line).split("::");
            if (fields.length > 1) {
                context.write(new IntWritable(Integer.parseInt(fields[0])), new Film(fields[1], 0));
            }
        }
    }

    public static class RatingMapper extends Mapper<LongWritable, Text, IntWritable, Film> {
        private final Film oneRating = new Film(Film.NO_TITLE, 1);

        @Override
        protected void map(LongWritable offset, Text line, Context context)
                throws IOException, InterruptedException {
            String[] fields = line.toString().split("::");
            if (fields.length > 1) {
                context.write(new IntWritable(Integer.parseInt(fields[1])), oneRating);
            }
        }
    }

    /** The reducer cannot be the combiner, since it drops a film whose title has not come yet. */
    public static class MergeCombiner extends Reducer<IntWritable, Film, IntWritable, Film> {
        @Override
        protected void reduce(IntWritable id, Iterable<Film> parts, Context context)
                throws IOException, InterruptedException {
            context.write(id, Film.merge(parts));
        }
    }

    public static class JoinReducer extends Reducer<IntWritable, Film, Text, NullWritable> {
        @Override
        protected void reduce(IntWritable id, Iterable<Film> parts, Context context)
                throws IOException, InterruptedException {
            Film film = Film.merge(parts);
            if (film.hasTitle() && film.ratings > 0) {
                context.write(Latin1.encode(film.toString()), NullWritable.get());
            }
        }
    }
}
