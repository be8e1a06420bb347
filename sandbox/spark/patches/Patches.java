package mapgrade;

import javassist.ClassPool;
import javassist.CtClass;

/**
 * Writes changed copies of a few of Spark's classes into the working folder.
 *
 * <p>They stand before Spark's own on the class path, and so hold for programs in any language.
 * Each change only calls the launcher, and fails here if a new Spark lacks its method.
 */
public final class Patches {
  private static final String SQL = "org.apache.spark.sql.";
  private static final ClassPool classes = ClassPool.getDefault();

  public static void main(String[] unused) throws Exception {
    // A context calls this on its own copy of the settings, before it reads any.
    CtClass settings = classes.get("org.apache.spark.SparkConf");
    settings.getMethod("validateSettings", "()V").insertBefore("mapgrade.SparkSettings.force($0);");
    settings.writeFile();

    // Otherwise each Python process would start by reading the index of a jar and two zip files.
    CtClass python = classes.get("org.apache.spark.api.python.PythonUtils$");
    python.getDeclaredMethod("sparkPythonPath").setBody("return \"\";");
    python.writeFile();

    CtClass codeKey = classes.get(SQL + "catalyst.encoders.HashableWeakReference");
    codeKey
        .getConstructor("(Ljava/lang/Object;)V")
        .insertBefore("$1 = mapgrade.SparkRun.keyForGeneratedCode($1);");
    codeKey.writeFile();

    patchStreaming();
  }

  private static void patchStreaming() throws Exception {
    String finish = "mapgrade.Streams.finish";
    CtClass query = classes.get(SQL + "execution.streaming.runtime.StreamingQueryWrapper");
    query
        .getMethod("awaitTermination", "()V")
        .insertBefore(finish + "Query(sparkSession().streams(), $0);");
    query
        .getMethod("awaitTermination", "(J)Z")
        .insertBefore("if ($1 > 0L) " + finish + "Query(sparkSession().streams(), $0);");
    query.writeFile();

    CtClass queries = classes.get(SQL + "classic.StreamingQueryManager");
    queries.getMethod("awaitAnyTermination", "()V").insertBefore(finish + "All($0);");
    queries
        .getMethod("awaitAnyTermination", "(J)Z")
        .insertBefore("if ($1 > 0L) " + finish + "All($0);");
    queries.getDeclaredMethod("startQuery").insertBefore("mapgrade.Streams.noteQuery();");
    queries.writeFile();

    CtClass trigger = classes.get(SQL + "execution.streaming.runtime.ProcessingTimeExecutor");
    trigger.getDeclaredMethod("nextBatchTime").insertAfter("$_ = mapgrade.Streams.soon($1, $_);");
    trigger.writeFile();
  }
}
