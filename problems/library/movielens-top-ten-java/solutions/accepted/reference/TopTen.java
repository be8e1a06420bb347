package topten;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** The driver. Its arguments are: movies, ratings, the counts' folder and the answer's folder. */
public class TopTen {
    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Path counts = new Path(args[2]);
        Job count = CountJob.create(conf, new Path(args[0]), new Path(args[1]), counts);
        if (!count.waitForCompletion(true)) {
            System.exit(1);
        }
        Job top = TopJob.create(conf, counts, new Path(args[3]));
        System.exit(top.waitForCompletion(true) ? 0 : 1);
    }
}
