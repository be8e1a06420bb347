package mapgrade;

import java.lang.reflect.Field;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Finds what a map task reads, from its split in either API. */
final class Splits {
  static void describe(Object split, TaskWatch task) {
    Object inner = split;
    if (split.getClass().getSimpleName().equals("TaggedInputSplit")) { // of MultipleInputs
      inner = field(split, "inputSplit");
      Class<?> mapper = (Class<?>) field(split, "mapperClass");
      task.mapper = mapper == null ? null : mapper.getName();
    }
    if (inner instanceof FileSplit) {
      task.source = JobSettings.plain(((FileSplit) inner).getPath());
    } else if (inner instanceof org.apache.hadoop.mapred.FileSplit) {
      task.source = JobSettings.plain(((org.apache.hadoop.mapred.FileSplit) inner).getPath());
    } else if (inner instanceof CombineFileSplit && ((CombineFileSplit) inner).getNumPaths() > 0) {
      task.source = JobSettings.plain(((CombineFileSplit) inner).getPath(0).getParent());
    }
  }

  private static Object field(Object owner, String name) {
    try {
      Field field = owner.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(owner);
    } catch (ReflectiveOperationException error) { // a class of the program's, with the same name
      return null;
    }
  }
}
