package org.uni.dataeng;

import java.io.IOException;
import java.util.*;
import java.util.stream.Collectors;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

public final class SummaryReducer extends Reducer<Text, Text, Text, Text> {
  private int minimum;

  @Override
  protected void setup(final Context context) {
    minimum = context.getConfiguration().getInt("delay.min.flights", 3);
  }

  @Override
  protected void reduce(final Text key, final Iterable<Text> values, final Context context) throws IOException, InterruptedException {
    final var delays = new TreeMap<String, List<Double>>();
    values.forEach(value -> {
      final var pair = value.toString().split("\\s");
      delays.computeIfAbsent(pair[0], ignored -> new ArrayList<>()).add(Double.valueOf(pair[1]));
    });
    final var summary = delays.values().stream().flatMap(List::stream).mapToDouble(d -> d).summaryStatistics();
    if (summary.getCount() < minimum) {
      return;
    }
    final var worst = delays.keySet().stream()
        .reduce((left, right) -> mean(delays.get(right)) > mean(delays.get(left)) ? right : left)
        .orElseThrow();
    context.write(key, new Text(String.join("\t", Long.toString(summary.getCount()), String.format("%.2f", summary.getAverage()), worst)));
  }

  private static double mean(final List<Double> numbers) {
    return numbers.stream().collect(Collectors.averagingDouble(Double::doubleValue));
  }
}
