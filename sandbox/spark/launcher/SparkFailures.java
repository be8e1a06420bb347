package mapgrade;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.QueryContext;
import org.apache.spark.QueryContextType;
import org.apache.spark.SparkThrowable;

/** Reports the exception that ended a program, with Spark's own names for its causes. */
public final class SparkFailures {
  private static final int MOST_CAUSES = 10;

  public static void report(Throwable thrown) {
    Thrown.report(thrown, "phase", "main");
    reportConditions(thrown);
  }

  /** Adds to the report of an exception what Spark knows of each cause. */
  static void reportConditions(Throwable thrown) {
    Throwable cause = thrown;
    for (int index = 0; cause != null && index < MOST_CAUSES; index++) {
      if (cause instanceof SparkThrowable known && known.getCondition() != null) {
        Map<String, String> parameters = known.getMessageParameters();
        List<String> keys = new ArrayList<>(parameters.keySet());
        Records.send(
            "condition",
            "cause", index,
            "condition", known.getCondition(),
            "key", keys,
            "value", keys.stream().map(parameters::get).toList(),
            "site", siteOf(known));
      }
      cause = cause.getCause();
    }
  }

  private static String siteOf(SparkThrowable known) {
    for (QueryContext context : known.getQueryContext()) {
      if (context.contextType() == QueryContextType.DataFrame) {
        // A call in the JVM is "Top$.main(Top.scala:9)", and one in Python is "top.py:9".
        String call = context.callSite().lines().findFirst().orElse("");
        return context.fragment() + " at " + call.replaceFirst("^.*\\((.*)\\)$", "$1");
      }
    }
    return null;
  }
}
