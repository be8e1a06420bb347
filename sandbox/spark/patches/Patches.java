package mapgrade;

import javassist.CannotCompileException;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.expr.ExprEditor;
import javassist.expr.MethodCall;

/**
 * Writes changed copies of a few of Spark's classes into the working folder.
 *
 * <p>They stand before Spark's own on the class path, and so hold for programs in any language.
 * Each change is a line or a call of the launcher, and fails here if Spark lacks its method.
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

    // It reads the class file of every function that it is given. Spark's own need no cleaning.
    CtClass cleaner = classes.get("org.apache.spark.util.SparkClosureCleaner$");
    cleaner
        .getDeclaredMethod("clean")
        .insertBefore("if (mapgrade.SparkRun.hasOnlySparksClasses()) return $1;");
    cleaner.writeFile();

    patchThreads();
    patchStreaming();
  }

  /** Keeps Spark's own threads far below the jail's limit, which is meant for a program's. */
  private static void patchThreads() throws Exception {
    // Such a pool starts a thread for every piece of work until it has its most, of up to 1,024.
    CtClass pools = classes.get("org.apache.spark.util.ThreadUtils$");
    String pool = "(Ljava/lang/String;II)Ljava/util/concurrent/ThreadPoolExecutor;";
    pools
        .getMethod("newDaemonCachedThreadPool", pool)
        .insertBefore("$2 = Math.min($2, $1.startsWith(\"block-manager\") ? 4 : 16);");
    pools.writeFile();

    // There is one for each Python task, and it would outlive the task by up to two seconds.
    CtClass monitor = classes.get("org.apache.spark.api.python.BasePythonRunner$MonitorThread");
    monitor
        .getDeclaredMethod("monitorWorker")
        .instrument(
            new ExprEditor() {
              @Override
              public void edit(MethodCall call) throws CannotCompileException {
                if (call.getMethodName().equals("sleep")) {
                  call.replace("$proceed(Math.min($1, 100L));");
                }
              }
            });
    monitor.writeFile();
  }

  private static void patchStreaming() throws Exception {
    CtClass query = classes.get(SQL + "execution.streaming.runtime.StreamingQueryWrapper");
    query
        .getMethod("awaitTermination", "()V")
        .insertBefore("mapgrade.Streams.finishQuery(sparkSession().streams(), $0);");
    query
        .getMethod("awaitTermination", "(J)Z")
        .insertBefore("$1 = mapgrade.Streams.timeLeft(sparkSession().streams(), $1);");
    query.writeFile();

    CtClass queries = classes.get(SQL + "classic.StreamingQueryManager");
    queries.getMethod("awaitAnyTermination", "()V").insertBefore("mapgrade.Streams.finishAll($0);");
    queries
        .getMethod("awaitAnyTermination", "(J)Z")
        .insertBefore("$1 = mapgrade.Streams.timeLeft($0, $1);");
    queries.getDeclaredMethod("startQuery").insertBefore("mapgrade.Streams.noteQuery();");
    queries.writeFile();

    CtClass trigger = classes.get(SQL + "execution.streaming.runtime.ProcessingTimeExecutor");
    trigger.getDeclaredMethod("nextBatchTime").insertAfter("$_ = mapgrade.Streams.soon($1, $_);");
    trigger.writeFile();
  }
}
