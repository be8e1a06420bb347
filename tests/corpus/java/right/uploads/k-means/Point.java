import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

public class Point implements Writable {
    double x, y;

    static Point parse(String text) {
        Point p = new Point();
        p.x = Double.parseDouble(text.split(" ")[0]);
        p.y = Double.parseDouble(text.split(" ")[1]);
        return p;
    }

    double distance(Point o) { return Math.hypot(x - o.x, y - o.y); }

    public void write(DataOutput out) throws IOException { out.writeDouble(x); out.writeDouble(y); }

    public void readFields(DataInput in) throws IOException { x = in.readDouble(); y = in.readDouble(); }

    public String toString() { return String.format("%.3f %.3f", x, y); }
}
