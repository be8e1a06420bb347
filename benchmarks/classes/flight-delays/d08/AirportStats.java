import java.io.*;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class AirportStats {
    public static class CarrierDelay implements Writable {
        private String carrier;
        private double delay;

        public CarrierDelay() {
        }

        public CarrierDelay(String carrier, double delay) {
            this.carrier = carrier;
            this.delay = delay;
        }

        public String getCarrier() {
            return carrier;
        }

        public double getDelay() {
            return delay;
        }

        @Override
        public void write(DataOutput dataOutput) throws IOException {
            dataOutput.writeUTF(carrier);
            dataOutput.writeDouble(delay);
        }

        @Override
        public void readFields(DataInput dataInput) throws IOException {
            carrier = dataInput.readUTF();
            delay = dataInput.readDouble();
        }

        @Override
        public String toString() {
            return "CarrierDelay{" + "carrier='" + carrier + '\'' + ", delay=" + delay + '}';
        }
    }

    public static class StatsMapper extends Mapper<LongWritable, Text, Text, CarrierDelay> {
        @Override
        protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
            if (key.get() > 0) {
                String[] values = value.toString().split(",");
                if (values[5].equals("0") && !values[4].isEmpty()) {
                    double delay = Double.parseDouble(values[4]);
                    context.write(new Text(values[2].toUpperCase()), new CarrierDelay(values[1], Math.max(delay, 0)));
                }
            }
        }
    }

    public static class StatsReducer extends Reducer<Text, CarrierDelay, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<CarrierDelay> values, Context context) throws IOException, InterruptedException {
            Map<String, Double> totals = new TreeMap<>();
            Map<String, Integer> counts = new TreeMap<>();
            double total = 0;
            int count = 0;
            for (CarrierDelay value : values) {
                totals.put(value.getCarrier(), totals.getOrDefault(value.getCarrier(), 0.0) + value.getDelay());
                counts.put(value.getCarrier(), counts.getOrDefault(value.getCarrier(), 0) + 1);
                total += value.getDelay();
                count++;
            }
            if (count >= 3) {
                totals.replaceAll((carrier, sum) -> sum / counts.get(carrier));
                String worst = Collections.max(totals.entrySet(), Map.Entry.comparingByValue()).getKey();
                context.write(key, new Text(count + "\t" + String.format("%.2f", total / count) + "\t" + worst));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        if (args.length != 2) {
            System.err.println("Usage: AirportStats <in> <out>");
            System.exit(2);
        }
        Job job = Job.getInstance(conf, "airportstats");
        job.setJarByClass(AirportStats.class);
        job.setMapperClass(StatsMapper.class);
        job.setReducerClass(StatsReducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(CarrierDelay.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
