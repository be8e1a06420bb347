package topten;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Picks the ten best films: first in each mapper, and then among the mappers' choices. */
public class TopJob {
    private static final int PLACES = 10;

    static Job create(Configuration conf, Path counts, Path output) throws IOException {
        Job job = Job.getInstance(conf, "top");
        job.setJarByClass(TopJob.class);
        FileInputFormat.addInputPath(job, counts);
        job.setMapperClass(TopMapper.class);
        job.setMapOutputKeyClass(NullWritable.class);
        job.setMapOutputValueClass(Film.class);
        job.setReducerClass(TopReducer.class);
        job.setNumReduceTasks(1);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(NullWritable.class);
        FileOutputFormat.setOutputPath(job, output);
        return job;
    }

    /** Keeps the best in a list, since a map by count would hold only one of two that tie. */
    private static void offer(List<Film> best, Film film) {
        best.add(film);
        Collections.sort(best);
        if (best.size() > PLACES) {
            best.remove(PLACES);
        }
    }

    public static class TopMapper extends Mapper<LongWritable, Text, NullWritable, Film> {
        private final List<Film> best = new ArrayList<>();

        @Override
        protected void map(LongWritable offset, Text line, Context context) {
            String row = Latin1.decode(line);
            int end = row.lastIndexOf("::");
            offer(best, new Film(row.substring(0, end), Integer.parseInt(row.substring(end + 2))));
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            for (Film film : best) {
                context.write(NullWritable.get(), film);
            }
        }
    }

    public static class TopReducer extends Reducer<NullWritable, Film, Text, NullWritable> {
        @Override
        protected void reduce(NullWritable nothing, Iterable<Film> films, Context context)
                throws IOException, InterruptedException {
            List<Film> best = new ArrayList<>();
            for (Film film : films) {
                // A copy, because Hadoop fills the same object with each value.
                offer(best, new Film(film.title, film.ratings));
            }
            for (Film film : best) {
                context.write(Latin1.encode(film.toString()), NullWritable.get());
            }
        }
    }
}
