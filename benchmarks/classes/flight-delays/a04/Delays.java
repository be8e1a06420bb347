import java.io.IOException;
import java.text.DecimalFormat;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

// Big Data HW 2
public class Delays {
	public static class Map1 extends Mapper<LongWritable, Text, Text, Text> {
		public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
			try {
				String[] tokens = value.toString().split(",");
				String carrier = tokens[1];
				String origin = tokens[2].toUpperCase();
				double delay = Double.parseDouble(tokens[4]);
				int cancelled = Integer.parseInt(tokens[5]);
				if (cancelled == 0) {
					context.write(new Text(origin), new Text(carrier + ":" + (delay > 0 ? delay : 0)));
				}
			} catch (NumberFormatException e) {
				// header or missing value
			}
		}
	}

	public static class Reduce1 extends Reducer<Text, Text, Text, Text> {
		public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
			TreeMap<String, double[]> table = new TreeMap<String, double[]>();
			for (Text t : values) {
				String[] kv = t.toString().split(":");
				if (!table.containsKey(kv[0])) {
					table.put(kv[0], new double[2]);
				}
				table.get(kv[0])[0] += Double.parseDouble(kv[1]);
				table.get(kv[0])[1] += 1;
			}
			double sum = 0, n = 0, high = -1;
			String name = "";
			for (Map.Entry<String, double[]> e : table.entrySet()) {
				sum += e.getValue()[0];
				n += e.getValue()[1];
				if (e.getValue()[0] / e.getValue()[1] > high) {
					high = e.getValue()[0] / e.getValue()[1];
					name = e.getKey();
				}
			}
			if (n > 2) {
				DecimalFormat df = new DecimalFormat("0.00");
				context.write(key, new Text((int) n + "\t" + df.format(sum / n) + "\t" + name));
			}
		}
	}

	public static void main(String[] args) throws Exception {
		Configuration conf = new Configuration();
		if (args.length != 2) {
			System.err.println("Usage: Delays <in> <out>");
			System.exit(2);
		}
		Job job = Job.getInstance(conf, "Delays");
		job.setJarByClass(Delays.class);
		job.setMapperClass(Map1.class);
		job.setReducerClass(Reduce1.class);
		job.setOutputKeyClass(Text.class);
		job.setOutputValueClass(Text.class);
		FileInputFormat.addInputPath(job, new Path(args[0]));
		FileOutputFormat.setOutputPath(job, new Path(args[1]));
		System.exit(job.waitForCompletion(true) ? 0 : 1);
	}
}
