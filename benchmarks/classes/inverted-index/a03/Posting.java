package search;

import java.io.*;
import org.apache.hadoop.io.WritableComparable;

public class Posting implements WritableComparable<Posting> {
    String document;
    int frequency;

    public Posting() {}

    Posting(String document, int frequency) {
        this.document = document;
        this.frequency = frequency;
    }

    @Override public void write(DataOutput out) throws IOException { out.writeUTF(document); out.writeInt(frequency); }

    @Override public void readFields(DataInput in) throws IOException { document = in.readUTF(); frequency = in.readInt(); }

    @Override public int compareTo(Posting other) {
        int byFrequency = Integer.compare(other.frequency, frequency);
        return byFrequency != 0 ? byFrequency : document.compareTo(other.document);
    }

    @Override public String toString() { return document + ":" + frequency; }
}
