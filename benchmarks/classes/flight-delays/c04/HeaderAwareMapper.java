package org.uni.dataeng;

import java.io.IOException;
import java.util.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Mapper;

/** Looks columns up by name, in case their order changes. */
public final class HeaderAwareMapper extends Mapper<LongWritable, Text, Text, Text> {
  private static final List<String> HEADER = Arrays.asList("date", "carrier", "origin", "dest", "delay", "cancelled");

  private static Map<String, String> toRecord(final String line) {
    final String[] cells = line.split(",", -1);
    final Map<String, String> record = new HashMap<>();
    for (int i = 0; i < Math.min(cells.length, HEADER.size()); ++i) {
      record.put(HEADER.get(i), cells[i].strip());
    }
    return record;
  }

  @Override
  protected void map(final LongWritable key, final Text value, final Context context) throws IOException, InterruptedException {
    final Map<String, String> record = toRecord(value.toString());
    if (!Objects.equals(record.get("cancelled"), "0") || record.get("delay").isBlank()) {
      return;
    }
    final int delay = Math.max(0, Integer.parseInt(record.get("delay")));
    context.write(new Text(record.get("origin").toUpperCase()), new Text(String.format("%s %d", record.get("carrier"), delay)));
  }
}
