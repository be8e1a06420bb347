package favourites;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** One side of the join: a film's title, or one user whose favourite it is. */
public class FilmPart implements Writable {
    boolean isTitle;
    String title = "";

    /** Makes the part that stands for a user. */
    public FilmPart() {}

    FilmPart(String title) {
        this.isTitle = true;
        this.title = title;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeBoolean(isTitle);
        out.writeUTF(title);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        isTitle = in.readBoolean();
        title = in.readUTF();
    }

    @Override
    public String toString() {
        return isTitle ? title : "one user";
    }
}
