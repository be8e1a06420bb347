package com.example;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

public class AvgDelayMapper extends Mapper<LongWritable, Text, Text, Text> {

	@Override
	public void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
		// TODO Auto-generated method stub
		String line = value.toString();
		String[] fields = line.split(",");
		if (key.get() == 0) {
			return;
		}
		if (fields.length == 6) {
			String carrier = fields[1];
			String origin = fields[2].toUpperCase();
			if (fields[5].equals("0") && !fields[4].isEmpty()) {
				int delay = Integer.parseInt(fields[4]);
				if (delay > 0) {
					context.write(new Text(origin), new Text(carrier + "," + delay));
				} else {
					context.write(new Text(origin), new Text(carrier + ",0"));
				}
			}
		}
	}
}
