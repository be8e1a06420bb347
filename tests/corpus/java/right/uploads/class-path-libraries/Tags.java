import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Joiner;
import com.google.common.collect.Sets;
import com.google.gson.Gson;
import org.apache.commons.lang.StringUtils;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.commons.logging.LogFactory;
import org.apache.log4j.BasicConfigurator;
import org.slf4j.LoggerFactory;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Tags {
    static class Review {
        String shop;
        List<String> tags;
    }

    public static class TagMapper extends Mapper<Object, Text, Text, Text> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            Review review = new Gson().fromJson(value.toString(), Review.class);
            int stars = new ObjectMapper().readTree(value.toString()).get("stars").asInt();
            LogFactory.getLog(TagMapper.class).debug(review.shop);
            for (String tag : review.tags)
                context.write(new Text(StringUtils.capitalize(tag)), new Text(Pair.of(review.shop, stars).toString()));
        }
    }

    public static class Lister extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text tag, Iterable<Text> values, Context context) throws IOException, InterruptedException {
            Set<String> all = Sets.newTreeSet();
            for (Text v : values) all.add(v.toString());
            context.write(tag, new Text(Joiner.on(';').join(all)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        BasicConfigurator.configure();
        LoggerFactory.getLogger(Tags.class).info("starting");
        Job job = Job.getInstance(conf, "Tags");
        job.setJarByClass(Tags.class);
        job.setMapperClass(TagMapper.class);
        job.setReducerClass(Lister.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
