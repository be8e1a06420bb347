package mapgrade;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.TaskContext;

/**
 * A program's stdout. As under the master `local`, it has what tasks print too, one task after
 * another. Two tasks run at once here, so their text is held until the driver goes on.
 */
final class ProgramOutput extends OutputStream {
  /** One for all runs, since Scala's `println` keeps its stream for as long as a thread lives. */
  static final PrintStream PRINTER = new LastingPrinter(new ProgramOutput());

  /** Past this the text is let out, so that endless printing meets the output limit. */
  private static final int MOST_HELD_BYTES = 64 << 20;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(PRINTER::flush));
  }

  private final OutputStream stdout =
      new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));

  /** What each task has printed, in the order of stages and then of partitions. */
  private final SortedMap<Long, ByteArrayOutputStream> held = new TreeMap<>();

  private long heldBytes;

  /** Has this thread, and those that it starts, print here. */
  static void install() {
    System.setOut(PRINTER);
    System.setErr(new LastingPrinter(new FileOutputStream(FileDescriptor.err)));
    scala.Console$.MODULE$.setOutDirect(PRINTER);
    scala.Console$.MODULE$.setErrDirect(System.err);
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int start, int count) throws IOException {
    TaskContext task = TaskContext.get();
    if (task == null) {
      release();
      stdout.write(bytes, start, count);
      return;
    }
    long place = (long) task.stageId() << Integer.SIZE | task.partitionId();
    held.computeIfAbsent(place, unused -> new ByteArrayOutputStream()).write(bytes, start, count);
    heldBytes += count;
    if (heldBytes > MOST_HELD_BYTES) {
      release();
    }
  }

  @Override
  public synchronized void flush() throws IOException {
    if (TaskContext.get() == null) {
      release();
      stdout.flush();
    }
  }

  private void release() throws IOException {
    for (ByteArrayOutputStream text : held.values()) {
      text.writeTo(stdout);
    }
    held.clear();
    heldBytes = 0;
  }
}
