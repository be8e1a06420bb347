package mapgrade;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import scala.Option;

/** One run of a program, which leaves the JVM as it found it or else says that it could not. */
public final class SparkRun {
  private static final ClassLoader OWN_LOADER = SparkRun.class.getClassLoader();

  private static volatile boolean isSpoiled;
  private static volatile boolean hasJars;

  private final Request request;
  private final ForkServer python;
  private final Properties properties = (Properties) System.getProperties().clone();
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final TimeZone zone = TimeZone.getDefault();
  private final Locale locale = Locale.getDefault();

  SparkRun(Request request, ForkServer python) {
    this.request = request;
    this.python = python;
  }

  /** Keeps this JVM from serving another run. */
  static void spoil() {
    isSpoiled = true;
  }

  /** Whether the program has brought no classes of its own, as is usual with PySpark. */
  public static boolean hasOnlySparksClasses() {
    return !hasJars;
  }

  /**
   * Lets one context use the code that Spark generated in another.
   *
   * <p>Spark keeps such code by class loader, and each context has a new one. Without jars, they
   * all find the same classes.
   */
  public static Object keyForGeneratedCode(Object key) {
    return key instanceof ClassLoader && !hasJars ? OWN_LOADER : key;
  }

  /** Tells Spark which line of a PySpark program the calling thread is working for. */
  public static void setCallSite(String site) {
    Option<SparkContext> context = SparkContext$.MODULE$.getActive();
    if (context.isDefined()) {
      context.get().setLocalProperty("callSite.short", site);
      context.get().setLocalProperty("callSite.long", site);
    }
  }

  /** Runs the program and reports on it. Returns whether the JVM is fit for another run. */
  boolean run() throws Exception {
    Records.startRun();
    SparkJobs.startRun();
    SparkSettings.startRun(request);
    hasJars = !request.all("jar").isEmpty();
    Thread.currentThread().setContextClassLoader(hasJars ? loaderOfJars() : OWN_LOADER);
    if (request.all("handler").isEmpty()) {
      Records.send("exit", "code", python.runDriver(request));
    } else {
      SparkLauncher.callHandler(request.one("handler"), request);
    }
    System.out.flush();
    boolean isFit = Leftovers.stopSpark();
    isFit &= python.tidy();
    isFit &= closeFiles();
    SparkJobs.endRun();
    restore();
    return isFit && !isSpoiled;
  }

  private ClassLoader loaderOfJars() throws IOException {
    List<URL> jars = new ArrayList<>();
    for (String jar : request.all("jar")) {
      jars.add(new File(jar).toURI().toURL());
    }
    return new URLClassLoader(jars.toArray(new URL[0]), OWN_LOADER);
  }

  private static boolean closeFiles() {
    try {
      OpenStreams.closeAll();
      FileSystem.closeAll(); // each has the settings of the context that first used it
      return true;
    } catch (IOException error) { // as when the scratch space is full, which the jail reports
      return false;
    }
  }

  private void restore() {
    Thread.currentThread().setContextClassLoader(OWN_LOADER);
    System.setProperties(properties);
    System.setOut(out);
    System.setErr(err);
    TimeZone.setDefault(zone);
    Locale.setDefault(locale);
  }
}
