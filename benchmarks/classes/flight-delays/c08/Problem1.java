import java.io.IOException;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Problem1 {
	public static class P1Mapper extends Mapper<Object, Text, Text, Text> {
		@Override
		public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
			String[] record = value.toString().split(",");
			if (record[0].equals("date"))
				return;
			// just forward everything, the reducer filters
			context.write(new Text(record[2].toUpperCase()), value);
		}
	}

	public static class P1Reducer extends Reducer<Text, Text, Text, Text> {
		@Override
		public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
			Map<String, Double> mean = new HashMap<String, Double>();
			Map<String, Integer> seen = new HashMap<String, Integer>();
			int n = 0;
			double minutes = 0;
			for (Text value : values) {
				String[] record = value.toString().split(",");
				if (record[5].equals("1") || record[4].equals(""))
					continue;
				double delay = Math.max(0.0, Double.valueOf(record[4]));
				int k = seen.containsKey(record[1]) ? seen.get(record[1]) : 0;
				double before = k == 0 ? 0 : mean.get(record[1]);
				// running mean
				mean.put(record[1], (before * k + delay) / (k + 1));
				seen.put(record[1], k + 1);
				minutes += delay;
				n++;
			}
			if (n < 3)
				return;
			double top = Collections.max(mean.values());
			String[] codes = mean.keySet().toArray(new String[0]);
			Arrays.sort(codes);
			for (String code : codes) {
				if (Math.abs(mean.get(code) - top) < 1e-9) {
					context.write(key, new Text(n + "\t" + String.format("%.2f", minutes / n) + "\t" + code));
					break;
				}
			}
		}
	}

	public static void main(String[] args) throws Exception {
		Configuration conf = new Configuration();
		if (args.length != 2) {
			System.err.println("Usage: Problem1 <in> <out>");
			System.exit(2);
		}
		FileSystem.get(conf).delete(new Path(args[1]), true);
		Job job = Job.getInstance(conf, "problem1");
		job.setJarByClass(Problem1.class);
		job.setMapperClass(P1Mapper.class);
		job.setReducerClass(P1Reducer.class);
		job.setOutputKeyClass(Text.class);
		job.setOutputValueClass(Text.class);
		job.setNumReduceTasks(1);
		FileInputFormat.addInputPath(job, new Path(args[0]));
		FileOutputFormat.setOutputPath(job, new Path(args[1]));
		System.exit(job.waitForCompletion(true) ? 0 : 1);
	}
}
