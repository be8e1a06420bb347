package favourites;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Writes each user with their favourite film and its rating. */
public class FavouriteJob {
    static Job create(Configuration conf, Path ratings, Path output) throws IOException {
        Job job = Job.getInstance(conf, "favourite");
        FileInputFormat.addInputPath(job, ratings);
        job.setMapperClass(RatingMapper.class);
        job.setCombinerClass(BestReducer.class);
        job.setReducerClass(BestReducer.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Rating.class);
        FileOutputFormat.setOutputPath(job, output);
        return job;
    }

    public static class RatingMapper extends Mapper<LongWritable, Text, IntWritable, Rating> {
        @Override
        protected void map(LongWritable offset, Text line, Context context)
                throws IOException, InterruptedException {
            String[] fields = line.toString().split(",");
            if (fields.length < 3 || fields[0].equals("userId")) {
                return;
            }
            Rating rating = new Rating(Integer.parseInt(fields[1]), Double.parseDouble(fields[2]));
            context.write(new IntWritable(Integer.parseInt(fields[0])), rating);
        }
    }

    /** It can be the combiner too, since the best of several bests is the best of all. */
    public static class BestReducer extends Reducer<IntWritable, Rating, IntWritable, Rating> {
        @Override
        protected void reduce(IntWritable user, Iterable<Rating> ratings, Context context)
                throws IOException, InterruptedException {
            Rating best = null;
            for (Rating rating : ratings) {
                if (best == null || rating.beats(best)) {
                    // A copy, because Hadoop fills the same object with each value.
                    best = new Rating(rating.film, rating.stars);
                }
            }
            context.write(user, best);
        }
    }
}
