package mapgrade;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.TaskContext;

/** A program's stdout. As on a cluster, and as for PySpark, what a task prints is no part of it. */
final class DriverOutput extends OutputStream {
  /** One for all runs, since Scala's `println` keeps its stream for as long as a thread lives. */
  static final PrintStream PRINTER = new LastingPrinter(new DriverOutput());

  private static final AtomicBoolean hasTaskPrinted = new AtomicBoolean();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(PRINTER::flush));
  }

  private final OutputStream ofDriver =
      new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
  private final OutputStream ofTasks = new FileOutputStream(FileDescriptor.err);

  /** Has this thread, and those that it starts, print here. */
  static void install() {
    hasTaskPrinted.set(false);
    System.setOut(PRINTER);
    System.setErr(new LastingPrinter(new FileOutputStream(FileDescriptor.err)));
    scala.Console$.MODULE$.setOutDirect(PRINTER);
    scala.Console$.MODULE$.setErrDirect(System.err);
  }

  @Override
  public void write(int oneByte) throws IOException {
    target().write(oneByte);
  }

  @Override
  public void write(byte[] bytes, int start, int count) throws IOException {
    target().write(bytes, start, count);
  }

  @Override
  public void flush() throws IOException {
    ofDriver.flush();
  }

  private OutputStream target() {
    if (TaskContext.get() == null) {
      return ofDriver;
    }
    if (!hasTaskPrinted.getAndSet(true)) {
      Records.send("printed-in-task");
    }
    return ofTasks;
  }
}
