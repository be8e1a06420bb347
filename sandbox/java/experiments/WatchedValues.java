package mapgrade.experiments;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import mapgrade.Records;
import mapgrade.Shown;
import org.apache.hadoop.conf.Configuration;

/**
 * One key's values. A loop that starts after they have run out gets a record `second-loop`.
 *
 * <p>As in Hadoop, every call of `iterator` gives the same one, which some programs rely on.
 */
final class WatchedValues implements Iterable<Object>, Iterator<Object> {
  private static final int MOST_LINES = 3;

  private final Object key;
  private final boolean copies;
  private final boolean replays;
  private final Configuration job;
  private final List<Object> kept = new ArrayList<>();
  private final List<String> firstLines = new ArrayList<>();
  private Iterator<Object> source;
  private Object latest;
  private long count;
  private boolean hasRunOut;
  private boolean isReplaying;

  WatchedValues(
      Object key, Iterable<Object> values, boolean copies, boolean replays, Configuration job) {
    this.key = key;
    this.source = values.iterator();
    this.copies = copies;
    this.replays = replays;
    this.job = job;
  }

  @Override
  public Iterator<Object> iterator() {
    if (hasRunOut && replays) {
      source = kept.iterator();
      hasRunOut = false;
      isReplaying = true;
    } else if (hasRunOut) {
      StackWalker.getInstance()
          .walk(frames -> frames.skip(1).filter(WatchedValues::isTheProgram).findFirst())
          .ifPresent(WatchedValues::recordSecondLoop);
    }
    return this;
  }

  private static void recordSecondLoop(StackWalker.StackFrame frame) {
    Records.add("second-loop", "name", frame.getClassName(), "line", frame.getLineNumber());
  }

  private static boolean isTheProgram(StackWalker.StackFrame frame) {
    return !frame.getClassName().startsWith("java.");
  }

  @Override
  public boolean hasNext() {
    hasRunOut = !source.hasNext();
    return !hasRunOut;
  }

  @Override
  public Object next() {
    latest = null; // if this value cannot be read, the one before it is not to blame
    latest = source.next();
    count++;
    if (count <= MOST_LINES) {
      firstLines.add(latestLine());
    }
    if (replays && !isReplaying) {
      kept.add(Watching.copy(latest, job));
    }
    return copies ? Watching.copy(latest, job) : latest;
  }

  /** Records the value in hand or, once they have run out, all of them if they are few. */
  void recordAsCrashInput() {
    if (!hasRunOut && latest != null) {
      Records.add("crash-input", "line", latestLine());
    } else if (hasRunOut && count <= MOST_LINES) {
      firstLines.forEach(line -> Records.add("crash-input", "line", line));
    }
  }

  private String latestLine() {
    return Shown.text(key) + "\t" + Shown.text(latest);
  }
}
