package mapgrade;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells the grader what happens, in lines of the same form as a {@link Request}.
 *
 * <p>Keys and values alternate. A null is left out, and a collection repeats its key.
 */
public final class Records {
  private static final int MOST_OF_A_KIND = 2000;
  private static final int LONGEST_VALUE = 2000;
  /** Well below what the jail allows, so that our own records never cost a student a verdict. */
  private static final long MOST_BYTES = 8 << 20;
  private static final long MOST_FIELDS = 100_000;

  private static final Map<String, Integer> counts = new HashMap<>();
  private static OutputStream out = OutputStream.nullOutputStream();
  private static long bytes;
  private static long fields;

  /** Adds a record that the run can do without. Past the limits, it returns false instead. */
  public static synchronized boolean add(String kind, Object... keysAndValues) {
    boolean hasRoom = bytes < MOST_BYTES && fields < MOST_FIELDS;
    if (!hasRoom || counts.merge(kind, 1, Integer::sum) > MOST_OF_A_KIND) {
      return false;
    }
    send(kind, keysAndValues);
    return true;
  }

  /** Sends a record that is never dropped. */
  static synchronized void send(String kind, Object... keysAndValues) {
    StringBuilder line = new StringBuilder(kind).append('?');
    for (int at = 0; at < keysAndValues.length; at += 2) {
      Object given = keysAndValues[at + 1];
      for (Object value : given instanceof Collection ? (Collection<?>) given : listOf(given)) {
        String text = Shown.clipped(String.valueOf(value), LONGEST_VALUE);
        fields++;
        line.append(keysAndValues[at]).append('=');
        line.append(URLEncoder.encode(text, StandardCharsets.UTF_8)).append('&');
      }
    }
    bytes += line.length();
    try {
      out.write(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** Sends later records elsewhere, and returns where they went until now. */
  static synchronized OutputStream writeTo(OutputStream target) {
    OutputStream earlier = out;
    out = target;
    return earlier;
  }

  static synchronized void startRun() {
    counts.clear();
    bytes = 0;
    fields = 0;
  }

  private static Collection<?> listOf(Object value) {
    return value == null ? Collections.emptyList() : Collections.singletonList(value);
  }
}
