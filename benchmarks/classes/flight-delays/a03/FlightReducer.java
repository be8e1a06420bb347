package edu.bigdata.flights;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

public class FlightReducer extends Reducer<Text, FlightWritable, Text, Text> {
    private static final int MIN_FLIGHTS = 3;

    @Override
    protected void reduce(Text origin, Iterable<FlightWritable> flights, Context context) throws IOException, InterruptedException {
        Map<String, IntSummaryStatistics> byCarrier = new TreeMap<>();
        IntSummaryStatistics overall = new IntSummaryStatistics();
        for (FlightWritable flight : flights) {
            byCarrier.computeIfAbsent(flight.getCarrier(), c -> new IntSummaryStatistics()).accept(flight.getMinutes());
            overall.accept(flight.getMinutes());
        }
        if (overall.getCount() >= MIN_FLIGHTS) {
            String worst = Collections.max(byCarrier.keySet(), Comparator.comparingDouble(c -> byCarrier.get(c).getAverage()));
            context.write(origin, new Text(String.format(Locale.ROOT, "%d\t%.2f\t%s", overall.getCount(), overall.getAverage(), worst)));
        }
    }
}
