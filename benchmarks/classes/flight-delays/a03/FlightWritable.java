package edu.bigdata.flights;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

public class FlightWritable implements Writable {
    private String carrier;
    private int minutes;

    public void set(String carrier, int minutes) {
        this.carrier = carrier;
        this.minutes = minutes;
    }

    public String getCarrier() { return carrier; }

    public int getMinutes() { return minutes; }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeUTF(carrier);
        out.writeInt(minutes);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        carrier = in.readUTF();
        minutes = in.readInt();
    }
}
