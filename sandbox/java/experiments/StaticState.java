package mapgrade.experiments;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Says whether one map task could leave something in a static field for the next.
 *
 * <p>A cluster gives each task a JVM of its own, and here they share one. So a mapper that keeps
 * its ten best rows in a static map is right on a cluster, and would repeat rows here.
 */
final class StaticState {
  /** Classes whose objects cannot change, or hold nothing that an answer could depend on. */
  private static final Set<String> STATELESS =
      Set.of(
          "java.lang.String",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Double",
          "java.text.DecimalFormat",
          "java.util.logging.Logger",
          "java.util.regex.Pattern",
          "org.apache.commons.logging.Log",
          "org.apache.hadoop.io.NullWritable",
          "org.apache.log4j.Logger",
          "org.slf4j.Logger");

  /** Classes that programs keep one object of, to write with. */
  private static final Set<String> SINGLE_VALUES =
      Set.of(
          "org.apache.hadoop.io.DoubleWritable",
          "org.apache.hadoop.io.FloatWritable",
          "org.apache.hadoop.io.IntWritable",
          "org.apache.hadoop.io.LongWritable",
          "org.apache.hadoop.io.Text");

  private StaticState() {}

  static boolean mayPassBetweenMaps(List<String> classNames, JobConf job)
      throws ClassNotFoundException {
    boolean hasSingleValue = false;
    boolean writesAtTheEnd = false;
    for (String name : classNames) {
      // Not initialised, so that none of the program's code runs early.
      Class<?> type = Class.forName(name, false, job.getClassLoader());
      if (Mapper.class.isAssignableFrom(type)) {
        writesAtTheEnd |= TaskClasses.overrides(type, "cleanup", Mapper.Context.class);
        writesAtTheEnd |= TaskClasses.overrides(type, "run", Mapper.Context.class);
      }
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) || field.isSynthetic() || isConstant(field)) {
          continue;
        }
        if (!SINGLE_VALUES.contains(field.getType().getName())) {
          return true;
        }
        hasSingleValue = true;
      }
    }
    // Such an object could hold a task's total only if the mapper writes when its input ends.
    return hasSingleValue && writesAtTheEnd;
  }

  private static boolean isConstant(Field field) {
    Class<?> type = field.getType();
    return Modifier.isFinal(field.getModifiers())
        && (type.isPrimitive() || type.isEnum() || STATELESS.contains(type.getName()));
  }
}
