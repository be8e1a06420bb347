package mapgrade.experiments;

import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import mapgrade.Experiment;
import mapgrade.Records;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;

/**
 * Describes each job's mappers and reducer by reflection, and changes nothing.
 *
 * <p>Each gets a record `task-class`: its job, phase and class, the classes of key and value that it
 * takes, and as `near_miss` a method that looks meant to be `map` or `reduce` where none is.
 */
public final class TaskClasses implements Experiment {
  public TaskClasses(Map<String, String> options) {}

  @Override
  public void beforeJob(int number, JobConf job) throws ClassNotFoundException {
    for (String entry : job.getStringCollection(MultipleInputs.DIR_MAPPERS)) {
      describe(number, "map", job.getClassByName(entry.split(";")[1]));
    }
    describe(number, "map", job.getClass(MRJobConfig.MAP_CLASS_ATTR, null));
    if (job.getNumReduceTasks() > 0) {
      describe(number, "reduce", job.getClass(MRJobConfig.REDUCE_CLASS_ATTR, null));
    }
  }

  private static void describe(int job, String phase, Class<?> type) {
    if (type == null) {
      return;
    }
    Records.add(
        "task-class",
        "job", job,
        "phase", phase,
        "name", type.getName(),
        "key", typeArgument(type, 0),
        "value", typeArgument(type, 1),
        "near_miss", doesItsOwnWork(type) ? "" : nearMiss(type, phase));
  }

  /** Whether a class, or one between it and Mapper or Reducer, declares this method. */
  static boolean overrides(Class<?> type, String name, Class<?>... parameters) {
    for (Class<?> each = type; isBelowHadoops(each); each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && Arrays.equals(method.getParameterTypes(), parameters)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isBelowHadoops(Class<?> type) {
    return type != null && type != Mapper.class && type != Reducer.class;
  }

  /** The compiler gives a true override a twin that takes plain objects, which is looked for. */
  private static boolean doesItsOwnWork(Class<?> type) {
    return overrides(type, "map", Object.class, Object.class, Mapper.Context.class)
        || overrides(type, "run", Mapper.Context.class)
        || overrides(type, "reduce", Object.class, Iterable.class, Reducer.Context.class)
        || overrides(type, "run", Reducer.Context.class);
  }

  private static String nearMiss(Class<?> type, String phase) {
    String start = phase.substring(0, 3);
    for (Method method : type.getDeclaredMethods()) {
      boolean isNamedAlike = method.getName().toLowerCase(Locale.ROOT).startsWith(start);
      if (isNamedAlike && !method.isSynthetic() && method.getParameterCount() >= 2) {
        return method.getName();
      }
    }
    return "";
  }

  private static String typeArgument(Class<?> type, int index) {
    Type parent = type.getGenericSuperclass();
    if (isBelowHadoops(type.getSuperclass()) || !(parent instanceof ParameterizedType)) {
      return "";
    }
    return ((ParameterizedType) parent).getActualTypeArguments()[index].getTypeName();
  }
}
