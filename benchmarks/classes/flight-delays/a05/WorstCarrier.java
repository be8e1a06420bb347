import java.io.IOException;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class WorstCarrier {

    static class Stats {
        long minutes;
        int flights;

        void add(long m) {
            minutes += m;
            flights += 1;
        }

        double mean() {
            return flights == 0 ? 0.0 : minutes / (double) flights;
        }
    }

    public static class ParseMapper extends Mapper<LongWritable, Text, Text, Text> {
        private static final Pattern ROW = Pattern.compile("^[\\d-]+,(\\w+),(\\w+),\\w+,(-?\\d+),0$");

        @Override
        protected void map(LongWritable k, Text v, Context ctx) throws IOException, InterruptedException {
            Matcher m = ROW.matcher(v.toString().trim());
            if (!m.matches()) return; // header, cancelled and blank delays all fail the regex
            long late = Math.max(Long.parseLong(m.group(3)), 0L);
            ctx.write(new Text(m.group(2).toUpperCase()), new Text(m.group(1) + "|" + late));
        }
    }

    public static class StatsReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text k, Iterable<Text> vs, Context ctx) throws IOException, InterruptedException {
            Stats all = new Stats();
            SortedMap<String, Stats> per = new TreeMap<>();
            for (Text v : vs) {
                String s = v.toString();
                int bar = s.indexOf('|');
                long late = Long.parseLong(s.substring(bar + 1));
                all.add(late);
                per.computeIfAbsent(s.substring(0, bar), x -> new Stats()).add(late);
            }
            if (all.flights < 3) return;
            String worst = per.firstKey();
            for (String c : per.keySet()) {
                if (per.get(c).mean() > per.get(worst).mean()) worst = c;
            }
            ctx.write(k, new Text(String.format("%d\t%.2f\t%s", all.flights, all.mean(), worst)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "worstcarrier");
        job.setJarByClass(WorstCarrier.class);
        job.setMapperClass(ParseMapper.class);
        job.setReducerClass(StatsReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
