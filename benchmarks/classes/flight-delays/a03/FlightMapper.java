package edu.bigdata.flights;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Emits (origin, flight) for every flight that took off. */
public class FlightMapper extends Mapper<LongWritable, Text, Text, FlightWritable> {
    private static final int CARRIER = 1, ORIGIN = 2, DELAY = 4, CANCELLED = 5;
    private final Text origin = new Text();
    private final FlightWritable flight = new FlightWritable();

    @Override
    protected void map(LongWritable offset, Text row, Context context) throws IOException, InterruptedException {
        if (offset.get() == 0L) {
            return;
        }
        String[] columns = row.toString().split(",", -1);
        if ("1".equals(columns[CANCELLED].trim()) || columns[DELAY].trim().isEmpty()) {
            context.getCounter("flights", "skipped").increment(1);
            return;
        }
        origin.set(columns[ORIGIN].trim().toUpperCase(Locale.ROOT));
        flight.set(columns[CARRIER].trim(), Math.max(0, Integer.parseInt(columns[DELAY].trim())));
        context.write(origin, flight);
    }
}
