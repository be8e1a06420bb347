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
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Joins the favourites with the titles, and writes each film's number of users and its title. */
public class CountJob {
    static Job create(Configuration conf, Path favourites, Path movies, Path output)
            throws IOException {
        Job job = Job.getInstance(conf, "count");
        MultipleInputs.addInputPath(job, favourites, TextInputFormat.class, UserMapper.class);
        MultipleInputs.addInputPath(job, movies, TextInputFormat.class, TitleMapper.class);
        job.setMapOutputValueClass(FilmPart.class);
        job.setReducerClass(JoinReducer.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Text.class);
        FileOutputFormat.setOutputPath(job, output);
        return job;
    }

    public static class UserMapper extends Mapper<LongWritable, Text, IntWritable, FilmPart> {
        @Override
        protected void map(LongWritable offset, Text line, Context context)
                throws IOException, InterruptedException {
            int film = Integer.parseInt(line.toString().split("\t")[1]);
            context.write(new IntWritable(film), new FilmPart());
        }
    }

    public static class TitleMapper extends Mapper<LongWritable, Text, IntWritable, FilmPart> {
        @Override
        protected void map(LongWritable offset, Text line, Context context)
                throws IOException, InterruptedException {
            String row = line.toString();
            if (row.trim().isEmpty() || row.startsWith("movieId,")) {
                return;
            }
            // Only the title can hold a comma, so it lies between the first and the last.
            int first = row.indexOf(',');
            String title = unquoted(row.substring(first + 1, row.lastIndexOf(',')));
            int film = Integer.parseInt(row.substring(0, first));
            context.write(new IntWritable(film), new FilmPart(title));
        }

        private static String unquoted(String field) {
            if (!field.startsWith("\"")) {
                return field;
            }
            return field.substring(1, field.length() - 1).replace("\"\"", "\"");
        }
    }

    public static class JoinReducer extends Reducer<IntWritable, FilmPart, IntWritable, Text> {
        @Override
        protected void reduce(IntWritable film, Iterable<FilmPart> parts, Context context)
                throws IOException, InterruptedException {
            String title = null;
            int users = 0;
            for (FilmPart part : parts) {
                if (part.isTitle) {
                    title = part.title;
                } else {
                    users++;
                }
            }
            if (title != null && users > 0) {
                context.write(new IntWritable(users), new Text(title));
            }
        }
    }
}
