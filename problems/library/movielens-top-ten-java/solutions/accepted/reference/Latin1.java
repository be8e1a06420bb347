package topten;

import java.nio.charset.StandardCharsets;
import org.apache.hadoop.io.Text;

/** Turns bytes into text and back, one character for each byte, so that no byte is lost. */
final class Latin1 {
    private Latin1() {}

    static String decode(Text text) {
        return new String(text.copyBytes(), StandardCharsets.ISO_8859_1);
    }

    static Text encode(String string) {
        return new Text(string.getBytes(StandardCharsets.ISO_8859_1));
    }
}
