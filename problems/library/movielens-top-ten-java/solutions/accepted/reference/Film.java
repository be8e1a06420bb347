package topten;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** What is known of a film so far. The film with more ratings sorts first. */
public class Film implements Writable, Comparable<Film> {
    static final String NO_TITLE = "";

    String title;
    int ratings;

    /** Hadoop makes a film with this, and then fills it with {@link #readFields}. */
    public Film() {
        this(NO_TITLE, 0);
    }

    Film(String title, int ratings) {
        this.title = title;
        this.ratings = ratings;
    }

    /** Puts together all that is known of one film. */
    static Film merge(Iterable<Film> parts) {
        Film whole = new Film();
        for (Film part : parts) {
            whole.ratings += part.ratings;
            if (part.hasTitle()) {
                whole.title = part.title;
            }
        }
        return whole;
    }

    boolean hasTitle() {
        return !title.equals(NO_TITLE);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeUTF(title);
        out.writeInt(ratings);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        title = in.readUTF();
        ratings = in.readInt();
    }

    @Override
    public int compareTo(Film other) {
        int byRatings = Integer.compare(other.ratings, ratings);
        return byRatings != 0 ? byRatings : title.compareTo(other.title);
    }

    @Override
    public String toString() {
        return title + "::" + ratings;
    }
}
