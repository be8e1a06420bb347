import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class OriginReport {
    public static class Partial implements Writable {
        public String carrier = "";
        public long sum;
        public long count;

        public Partial() { }

        public Partial(String carrier, long sum, long count) {
            this.carrier = carrier;
            this.sum = sum;
            this.count = count;
        }

        public double avg() { return sum / (count * 1.0); }

        @Override public void write(DataOutput o) throws IOException {
            Text.writeString(o, carrier);
            WritableUtils.writeVLong(o, sum);
            WritableUtils.writeVLong(o, count);
        }

        @Override public void readFields(DataInput i) throws IOException {
            carrier = Text.readString(i);
            sum = WritableUtils.readVLong(i);
            count = WritableUtils.readVLong(i);
        }
    }

    public static class ReportMapper extends Mapper<LongWritable, Text, Text, Partial> {
        @Override public void map(LongWritable ignored, Text csv, Context ctx) throws IOException, InterruptedException {
            String[] c = csv.toString().toUpperCase().split(",");
            if (c.length > 5 && c[5].charAt(0) == '0' && NumberUtils.isParsable(c[4])) {
                ctx.write(new Text(c[2]), new Partial(c[1], Long.max(NumberUtils.toLong(c[4]), 0), 1));
            }
        }
    }

    public static class ReportReducer extends Reducer<Text, Partial, Text, Text> {
        @Override public void reduce(Text origin, Iterable<Partial> partials, Context ctx) throws IOException, InterruptedException {
            Map<String, Partial> merged = new HashMap<>();
            Partial total = new Partial();
            for (Partial p : partials) {
                // hadoop reuses p, so copy it
                Partial seen = merged.getOrDefault(p.carrier, new Partial());
                merged.put(p.carrier, new Partial(p.carrier, seen.sum + p.sum, seen.count + p.count));
                total.sum += p.sum;
                total.count += p.count;
            }
            if (total.count < 3) return;
            List<Partial> ranked = new ArrayList<>(merged.values());
            Collections.sort(ranked, new Comparator<Partial>() {
                @Override public int compare(Partial a, Partial b) {
                    if (a.avg() == b.avg()) return a.carrier.compareTo(b.carrier);
                    return a.avg() < b.avg() ? 1 : -1;
                }
            });
            ctx.write(origin, new Text(total.count + "\t" + String.format("%.2f", total.avg()) + "\t" + ranked.get(0).carrier));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "OriginReport");
        job.setJarByClass(OriginReport.class);
        job.setMapperClass(ReportMapper.class);
        job.setReducerClass(ReportReducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Partial.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(1);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
