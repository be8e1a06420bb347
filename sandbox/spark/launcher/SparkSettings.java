package mapgrade;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import scala.Tuple2;

/** The settings of the present run, which every context gets however it was made. */
public final class SparkSettings {
  private static volatile Request request;

  /** Makes them system properties too, as spark-submit does, for programs that read them. */
  static void startRun(Request newRequest) {
    request = newRequest;
    System.getProperties().putAll(settings("default"));
    System.getProperties().putAll(settings("forced"));
  }

  /** Called by a new context, with its settings. */
  public static void force(SparkConf settings) {
    List<String> dropped = request.all("dropped");
    for (Tuple2<String, String> setting : settings.getAll()) {
      if (dropped.stream().anyMatch(setting._1()::startsWith)) {
        settings.remove(setting._1());
      }
    }
    settings("default").forEach(settings::setIfMissing);
    settings("forced").forEach(settings::set);
  }

  private static Map<String, String> settings(String key) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String setting : request.all(key)) {
      String[] sides = setting.split("=", 2);
      settings.put(sides[0], sides[1]);
    }
    return settings;
  }
}
