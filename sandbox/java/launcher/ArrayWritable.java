package org.apache.hadoop.io;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Arrays;

/**
 * Hadoop's class of this name, before which it stands on the class path, with one difference.
 *
 * <p>In Hadoop 2, `toArray` gave an array of the value class, and courses teach the cast
 * `(Text[]) pair.toArray()`. Today's gives a `Writable[]`, on which that cast fails.
 */
public class ArrayWritable implements Writable {
  private final Class<? extends Writable> valueClass;
  private Writable[] values;

  public ArrayWritable(Class<? extends Writable> valueClass) {
    this(valueClass, null);
  }

  public ArrayWritable(Class<? extends Writable> valueClass, Writable[] values) {
    if (valueClass == null) {
      throw new IllegalArgumentException("null valueClass");
    }
    this.valueClass = valueClass;
    this.values = values;
  }

  public ArrayWritable(String[] strings) {
    this(Text.class, Arrays.stream(strings).map(UTF8::new).toArray(Writable[]::new));
  }

  public Class<? extends Writable> getValueClass() {
    return valueClass;
  }

  public Writable[] get() {
    return values;
  }

  public void set(Writable[] values) {
    this.values = values;
  }

  public String[] toStrings() {
    return Arrays.stream(values).map(Object::toString).toArray(String[]::new);
  }

  /** Copies the values, into an array of the value class if that is narrower and holds them. */
  public Object toArray() {
    boolean isNarrower = values.getClass().getComponentType().isAssignableFrom(valueClass);
    if (isNarrower && Arrays.stream(values).allMatch(v -> v == null || valueClass.isInstance(v))) {
      return Arrays.asList(values).toArray((Object[]) Array.newInstance(valueClass, 0));
    }
    return values.clone();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(values.length);
    for (Writable value : values) {
      value.write(out);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    values = new Writable[in.readInt()];
    for (int at = 0; at < values.length; at++) {
      values[at] = WritableFactories.newInstance(valueClass);
      values[at].readFields(in);
    }
  }

  @Override
  public String toString() {
    return "ArrayWritable [valueClass=" + valueClass + ", values=" + Arrays.toString(values) + "]";
  }
}
