package mapgrade.experiments;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UTFDataFormatException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import mapgrade.Records;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Writes a task's first keys and values of the program's own classes, and reads them back.
 *
 * <p>The first that does not survive gets a record `out-of-step`, with its class and the fault.
 */
final class RoundTrips {
  private static final int MOST_CHECKS = 200;
  private static final Set<Class<?>> PLAIN =
      Set.of(
          String.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          Text.class,
          IntWritable.class,
          LongWritable.class,
          FloatWritable.class,
          DoubleWritable.class);

  private final Configuration job;
  private int checksLeft = MOST_CHECKS;

  RoundTrips(Configuration job) {
    this.job = job;
  }

  void check(Object object) {
    if (checksLeft == 0 || !(object instanceof Writable) || isHadoops(object.getClass())) {
      return;
    }
    checksLeft--;
    String fault = faultOf((Writable) object);
    if (fault != null) {
      checksLeft = 0;
      Records.add("out-of-step", "name", object.getClass().getName(), "fault", fault);
    }
  }

  private static boolean isHadoops(Class<?> type) {
    return type.getName().startsWith("org.apache.hadoop.io.");
  }

  private String faultOf(Writable original) {
    try {
      ByteArrayInputStream written = new ByteArrayInputStream(bytesOf(original));
      Writable copy = read(original.getClass(), written);
      if (written.available() > 0) {
        return "reads-less";
      }
      // A class may round or tidy its values on purpose, but then a second trip changes nothing.
      byte[] once = bytesOf(copy);
      byte[] twice = bytesOf(read(original.getClass(), new ByteArrayInputStream(once)));
      boolean differs = !Arrays.equals(once, twice);
      return differs && hasOnlyPlainFields(original.getClass()) ? "reads-otherwise" : null;
    } catch (EOFException | UTFDataFormatException error) {
      return "reads-more";
    } catch (IOException | RuntimeException | OutOfMemoryError error) {
      return null; // the job will meet this too, and it may have another cause
    }
  }

  private static byte[] bytesOf(Writable object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    object.write(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  private Writable read(Class<? extends Writable> type, ByteArrayInputStream bytes)
      throws IOException {
    Writable object = ReflectionUtils.newInstance(type, job);
    object.readFields(new DataInputStream(bytes));
    return object;
  }

  /** A class that holds a set or a map may rightly write the same content in another order. */
  private static boolean hasOnlyPlainFields(Class<?> type) {
    for (Field field : type.getDeclaredFields()) {
      boolean isPlain = field.getType().isPrimitive() || PLAIN.contains(field.getType());
      if (!isPlain && !Modifier.isStatic(field.getModifiers())) {
        return false;
      }
    }
    return type.getSuperclass() == Object.class;
  }
}
