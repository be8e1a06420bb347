package mapgrade.experiments;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/**
 * A reducer's sorted records, with each run of equal keys in another order.
 *
 * <p>Keys are equal if the job's own sort comparator says so. The grouping comparator plays no
 * part, so a secondary sort keeps all the order that Hadoop promises it.
 */
final class Reordered implements RawKeyValueIterator {
  enum Order {
    REVERSED,
    ASCENDING,
    DESCENDING,
    /** The other three by turns, so that one run of a job tries them all. */
    MIXED
  }

  private static final List<Order> TURNS =
      List.of(Order.REVERSED, Order.ASCENDING, Order.DESCENDING);
  /** The heap is the program's, so a longer run is reordered a piece at a time. */
  private static final int MOST_BYTES = 2 << 20;

  private static final int BYTES_PER_PAIR = 64;

  private static final class Pair {
    final byte[] key;
    final byte[] value;

    Pair(DataInputBuffer key, DataInputBuffer value) {
      this.key = Arrays.copyOfRange(key.getData(), key.getPosition(), key.getLength());
      this.value = Arrays.copyOfRange(value.getData(), value.getPosition(), value.getLength());
    }
  }

  private final RawKeyValueIterator sorted;
  private final RawComparator<?> keyOrder;
  private final Comparator<Pair> valueOrder;
  private final Order order;
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private Iterator<Pair> run = Collections.emptyIterator();
  private Pair ahead;
  private int turn;

  Reordered(RawKeyValueIterator sorted, JobConf job, Order order) throws IOException {
    this.sorted = sorted;
    this.order = order;
    keyOrder = job.getOutputKeyComparator();
    valueOrder = valueOrder(job.getMapOutputValueClass());
    ahead = read();
  }

  @Override
  public boolean next() throws IOException {
    if (!run.hasNext()) {
      if (ahead == null) {
        return false;
      }
      run = reorder(readRun()).iterator();
    }
    Pair pair = run.next();
    key.reset(pair.key, pair.key.length);
    value.reset(pair.value, pair.value.length);
    return true;
  }

  private Pair read() throws IOException {
    return sorted.next() ? new Pair(sorted.getKey(), sorted.getValue()) : null;
  }

  private List<Pair> readRun() throws IOException {
    List<Pair> pairs = new ArrayList<>();
    byte[] first = ahead.key;
    long bytes = 0;
    do {
      pairs.add(ahead);
      bytes += ahead.key.length + ahead.value.length + BYTES_PER_PAIR;
      ahead = read();
    } while (ahead != null
        && bytes < MOST_BYTES
        && keyOrder.compare(first, 0, first.length, ahead.key, 0, ahead.key.length) == 0);
    return pairs;
  }

  private List<Pair> reorder(List<Pair> pairs) {
    if (pairs.size() == 1) {
      return pairs;
    }
    Order wanted = order;
    if (order == Order.MIXED) {
      wanted = TURNS.get(turn);
      turn = (turn + 1) % TURNS.size();
    }
    if (wanted != Order.REVERSED) {
      pairs.sort(valueOrder);
    }
    if (wanted != Order.ASCENDING) {
      Collections.reverse(pairs);
    }
    return pairs;
  }

  /** Orders values by their bytes, so that none of the program's own code is called. */
  private static Comparator<Pair> valueOrder(Class<?> type) {
    if (type == Text.class) { // its bytes start with its length
      Text.Comparator text = new Text.Comparator();
      return (a, b) -> text.compare(a.value, 0, a.value.length, b.value, 0, b.value.length);
    }
    return (a, b) -> Arrays.compareUnsigned(a.value, b.value);
  }

  @Override
  public DataInputBuffer getKey() {
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    return value;
  }

  @Override
  public Progress getProgress() {
    return sorted.getProgress();
  }

  @Override
  public void close() throws IOException {
    sorted.close();
  }
}
