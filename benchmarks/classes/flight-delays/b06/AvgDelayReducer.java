package com.example;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

public class AvgDelayReducer extends Reducer<Text, Text, Text, Text> {

	@Override
	public void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
		// TODO Auto-generated method stub
		Map<String, int[]> stats = new TreeMap<>();
		int sum = 0;
		int count = 0;
		for (Text value : values) {
			String[] fields = value.toString().split(",");
			int delay = Integer.parseInt(fields[1]);
			int[] old = stats.getOrDefault(fields[0], new int[] { 0, 0 });
			stats.put(fields[0], new int[] { old[0] + delay, old[1] + 1 });
			sum += delay;
			count++;
		}
		if (count >= 3) {
			double max = -1;
			String maxCarrier = "";
			for (Map.Entry<String, int[]> entry : stats.entrySet()) {
				double avg = (double) entry.getValue()[0] / entry.getValue()[1];
				if (avg > max) {
					max = avg;
					maxCarrier = entry.getKey();
				}
			}
			double average = (double) sum / count;
			context.write(key, new Text(count + "\t" + String.format("%.2f", average) + "\t" + maxCarrier));
		}
	}
}
