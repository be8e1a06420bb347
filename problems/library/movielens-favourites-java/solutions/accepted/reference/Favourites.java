package favourites;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** The driver. Its arguments are: ratings, movies, and the start of each job's output path. */
public class Favourites {
    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Path favourites = new Path(args[2] + "job1");
        Path counts = new Path(args[2] + "job2");
        Path answer = new Path(args[2] + "job3");
        runToEnd(FavouriteJob.create(conf, new Path(args[0]), favourites));
        runToEnd(CountJob.create(conf, favourites, new Path(args[1]), counts));
        runToEnd(GroupJob.create(conf, counts, answer));
    }

    private static void runToEnd(Job job) throws Exception {
        job.setJarByClass(Favourites.class);
        if (!job.waitForCompletion(true)) {
            System.exit(1);
        }
    }
}
