package mapgrade;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.UserGroupInformation;

/** What a run finds in the JVM around it. Nothing of it is left over from an earlier run. */
final class Surroundings {
  private static PrintStream out;

  static {
    DefaultMetricsSystem.setInstance(new UnstartedMetrics());
    UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser(JailedFiles.USER));
    Runtime.getRuntime().addShutdownHook(new Thread(Surroundings::flush));
  }

  static void prepare(ClassLoader program) throws IOException {
    out = new LastingPrinter(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    System.setOut(out);
    System.setErr(new LastingPrinter(new FileOutputStream(FileDescriptor.err)));
    OpenStreams.closeAll();
    FileSystem.closeAll();
    Configuration settings = new Configuration();
    settings.setClassLoader(program);
    // Once ours is in Hadoop's cache, a program that names the stock class still gets it.
    FileSystem.getLocal(settings);
  }

  static void flush() {
    OpenStreams.flushAll();
    if (out != null) {
      out.flush();
    }
  }

  /** Whether earlier runs hold little of the heap. It collects garbage only if it cannot tell. */
  static boolean hasItsMemory() {
    Runtime runtime = Runtime.getRuntime();
    long little = Math.max(runtime.maxMemory() / 8, 96 << 20);
    if (runtime.totalMemory() - runtime.freeMemory() > little) {
      System.gc();
    }
    return runtime.totalMemory() - runtime.freeMemory() <= little;
  }

  /** Hadoop's metrics, without the thread and the management server that nobody would read. */
  private static final class UnstartedMetrics extends MetricsSystemImpl {
    @Override
    public MetricsSystem init(String prefix) {
      return this;
    }
  }
}
