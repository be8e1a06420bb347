package mapgrade;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.StringJoiner;
import org.apache.hadoop.io.NullWritable;

/** Writes keys and values as text for a person. */
public final class Shown {
  private static final int LINE_WIDTH = 240;
  private static final int DEEPEST = 3;

  /** Gives an object's text, or its fields if its class has no toString. It never throws. */
  public static String text(Object object) {
    return text(object, 0);
  }

  /** Writes a record as a text output would: with a tab, unless one side is absent. */
  static String line(Object key, Object value) {
    StringJoiner line = new StringJoiner("\t");
    for (Object side : new Object[] {key, value}) {
      if (side != null && !(side instanceof NullWritable)) {
        line.add(clipped(text(side), LINE_WIDTH));
      }
    }
    return clipped(line.toString(), LINE_WIDTH);
  }

  static String clipped(String text, int width) {
    return text.length() > width ? text.substring(0, width) : text;
  }

  private static String text(Object object, int depth) {
    try {
      if (object == null || hasToString(object.getClass())) {
        return "" + object;
      }
      if (object.getClass().isArray()) {
        String inBrackets = Arrays.deepToString(new Object[] {object});
        return inBrackets.substring(1, inBrackets.length() - 1);
      }
      return depth < DEEPEST ? fields(object, depth) : "...";
    } catch (Exception | LinkageError | StackOverflowError error) {
      return object.getClass().getName();
    }
  }

  private static boolean hasToString(Class<?> type) throws NoSuchMethodException {
    return type.getMethod("toString").getDeclaringClass() != Object.class;
  }

  private static String fields(Object object, int depth) throws IllegalAccessException {
    StringJoiner fields = new StringJoiner(", ", object.getClass().getSimpleName() + "(", ")");
    for (Field field : object.getClass().getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
        field.setAccessible(true);
        fields.add(field.getName() + "=" + text(field.get(object), depth + 1));
      }
    }
    return fields.toString();
  }
}
