package favourites;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** One user's rating of one film. */
public class Rating implements Writable {
    int film;
    double stars;

    /** Hadoop makes a rating with this, and then fills it with {@link #readFields}. */
    public Rating() {}

    Rating(int film, double stars) {
        this.film = film;
        this.stars = stars;
    }

    /** Of two equal ratings, that of the film with the lower id wins. */
    boolean beats(Rating other) {
        return stars > other.stars || (stars == other.stars && film < other.film);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeInt(film);
        out.writeDouble(stars);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        film = in.readInt();
        stars = in.readDouble();
    }

    @Override
    public String toString() {
        return film + "\t" + stars;
    }
}
