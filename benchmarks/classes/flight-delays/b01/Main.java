package hw2;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Main {
    static final class Flight {
        final String carrier, origin;
        final int delay;

        Flight(String carrier, String origin, int delay) {
            this.carrier = carrier;
            this.origin = origin;
            this.delay = delay;
        }

        static Optional<Flight> parse(String csv) {
            List<String> cells = Arrays.asList(csv.split(",", 6));
            if (cells.size() != 6 || !cells.get(4).matches("-?[0-9]+") || cells.get(5).startsWith("1")) {
                return Optional.empty();
            }
            return Optional.of(new Flight(cells.get(1), cells.get(2).toUpperCase(), Integer.max(0, Integer.parseInt(cells.get(4)))));
        }
    }

    public static class M extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable pos, Text line, Context out) throws IOException, InterruptedException {
            Optional<Flight> parsed = Flight.parse(line.toString());
            if (parsed.isPresent()) {
                Flight f = parsed.get();
                out.write(new Text(f.origin), new Text(String.join(";", f.carrier, String.valueOf(f.delay))));
            }
        }
    }

    public static class R extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text airport, Iterable<Text> rows, Context out) throws IOException, InterruptedException {
            List<String[]> all = StreamSupport.stream(rows.spliterator(), false)
                .map(t -> t.toString().split(";"))
                .collect(Collectors.toList());
            if (all.size() < 3) return;
            double mean = all.stream().mapToInt(r -> Integer.parseInt(r[1])).average().orElse(0);
            Map<String, Double> means = all.stream()
                .collect(Collectors.groupingBy(r -> r[0], Collectors.averagingInt(r -> Integer.parseInt(r[1]))));
            String worst = means.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .findFirst().get().getKey();
            out.write(airport, new Text(String.format("%d\t%.2f\t%s", all.size(), mean, worst)));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "Main");
        job.setJarByClass(Main.class);
        job.setMapperClass(M.class);
        job.setReducerClass(R.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
