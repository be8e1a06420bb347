import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

public class Hw3 {
	public static class Map3 extends Mapper<LongWritable, Text, Text, Text> {
		String[] stop = {"the", "and", "for"};

		public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
			String[] in = value.toString().split("\t");
			StringBuilder cur = new StringBuilder();
			for (char ch : (in[1] + " ").toCharArray()) {
				if (Character.isLetter(ch)) {
					cur.append(Character.toLowerCase(ch));
					continue;
				}
				boolean bad = cur.length() <= 2;
				for (int i = 0; i < stop.length; i++) {
					if (stop[i].contentEquals(cur)) bad = true;
				}
				if (!bad) context.write(new Text(cur.toString()), new Text(in[0]));
				cur.setLength(0);
			}
		}
	}

	public static class Reduce3 extends Reducer<Text, Text, Text, Text> {
		public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
			ArrayList<String> all = new ArrayList<>();
			for (Text t : values) all.add(t.toString());
			String[] docs = new TreeSet<>(all).toArray(new String[0]);
			if (docs.length == 1) return;
			// bubble sort is stable so ties stay alphabetical
			for (int i = 0; i < docs.length; i++) {
				for (int j = 0; j < docs.length - 1 - i; j++) {
					if (Collections.frequency(all, docs[j]) < Collections.frequency(all, docs[j + 1])) {
						String tmp = docs[j];
						docs[j] = docs[j + 1];
						docs[j + 1] = tmp;
					}
				}
			}
			for (int i = 0; i < docs.length; i++) docs[i] += ":" + Collections.frequency(all, docs[i]);
			context.write(key, new Text(String.join(" ", docs)));
		}
	}

	public static void main(String[] args) throws Exception {
		Configuration conf = new Configuration();
		String[] otherArgs = new GenericOptionsParser(conf, args).getRemainingArgs();
		if (otherArgs.length != 2) {
			System.err.println("Usage: Hw3 <in> <out>");
			System.exit(2);
		}
		Job job = Job.getInstance(conf, "word count");
		job.setJarByClass(Hw3.class);
		job.setMapperClass(Map3.class);
		job.setReducerClass(Reduce3.class);
		job.setOutputKeyClass(Text.class);
		job.setOutputValueClass(Text.class);
		job.setNumReduceTasks(1);
		FileInputFormat.addInputPath(job, new Path(otherArgs[0]));
		FileOutputFormat.setOutputPath(job, new Path(otherArgs[1]));
		System.exit(job.waitForCompletion(true) ? 0 : 1);
	}
}
