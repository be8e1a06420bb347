import java.lang.reflect.Field;
import java.nio.IntBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.MapTask.MapOutputBuffer;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.IndexedSorter;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.QuickSort;

/**
 * Hadoop's own sort of a mapper's output, with the start of each key kept beside its record.
 *
 * <p>Hadoop moves only the records' addresses, so each comparison waits for a key from a far place
 * in memory. Here most comparisons need no key. They have the same results, so a key's values end
 * in the same order. It is only for keys that are compared by their bytes, in up to 256 partitions.
 */
public final class PrefixSort implements IndexedSorter {
  /** A prefix has 16 bytes: the partition, this many of the key, and the key's length. */
  private static final int KEY_BYTES = 14;
  /** Stands for the length of any key that the prefix does not hold whole. */
  private static final int LONGER = KEY_BYTES + 1;

  @Override
  public void sort(IndexedSortable records, int start, int end) {
    sort(records, start, end, null);
  }

  @Override
  public void sort(IndexedSortable records, int start, int end, Progressable progress) {
    new QuickSort().sort(new WithPrefixes(records, start, end), start, end, progress);
  }

  private static final class WithPrefixes implements IndexedSortable {
    private final IndexedSortable records;
    private final int start;
    /** The two halves of each record's prefix. */
    private final long[] prefixes;

    WithPrefixes(IndexedSortable records, int start, int end) {
      this.records = records;
      this.start = start;
      prefixes = new long[2 * (end - start)];
      byte[] bytes = (byte[]) field("kvbuffer");
      IntBuffer table = (IntBuffer) field("kvmeta");
      int columns = (int) field("NMETA");
      int keyColumn = (int) field("KEYSTART");
      int valueColumn = (int) field("VALSTART");
      int partitionColumn = (int) field("PARTITION");
      for (int record = start; record < end; record++) {
        int row = record * columns % table.capacity();
        int key = table.get(row + keyColumn);
        key += WritableUtils.decodeVIntSize(bytes[key]);
        int length = table.get(row + valueColumn) - key;
        long first = table.get(row + partitionColumn);
        long second = 0;
        for (int at = 0; at < KEY_BYTES / 2; at++) {
          int later = at + KEY_BYTES / 2;
          first = first << 8 | (at < length ? bytes[key + at] & 0xff : 0);
          second = second << 8 | (later < length ? bytes[key + later] & 0xff : 0);
        }
        prefixes[placeOf(record)] = first;
        prefixes[placeOf(record) + 1] = second << 8 | Math.min(length, LONGER);
      }
    }

    @Override
    public int compare(int one, int other) {
      int a = placeOf(one);
      int b = placeOf(other);
      if (prefixes[a] != prefixes[b]) {
        return Long.compareUnsigned(prefixes[a], prefixes[b]);
      }
      if (prefixes[a + 1] != prefixes[b + 1]) {
        return Long.compareUnsigned(prefixes[a + 1], prefixes[b + 1]);
      }
      return (byte) prefixes[a + 1] == LONGER ? records.compare(one, other) : 0;
    }

    @Override
    public void swap(int one, int other) {
      records.swap(one, other);
      for (int half = 0; half < 2; half++) {
        long kept = prefixes[placeOf(one) + half];
        prefixes[placeOf(one) + half] = prefixes[placeOf(other) + half];
        prefixes[placeOf(other) + half] = kept;
      }
    }

    private int placeOf(int record) {
      return 2 * (record - start);
    }

    /** Reads a private field of Hadoop's buffer, which gives a sorter no other way to its keys. */
    private Object field(String name) {
      try {
        Field field = MapOutputBuffer.class.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(records);
      } catch (ReflectiveOperationException error) {
        throw new IllegalStateException("This version of Hadoop has another sort buffer", error);
      }
    }
  }
}
