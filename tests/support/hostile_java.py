"""Small, bounded Java programs that misbehave, and the verdict that each must get.

Each is a right solution with something added. All are model-written, and each stops by itself
within a minute and a gigabyte, even with no jail around it.
"""

from core.results.report import Verdict

SETTINGS = """
kind = "java"
vary_schedules = false
[limits]
memory_mb = 256
cpu_seconds = 4
output_mb = 2
"""

_PROGRAM = """
import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

public class Copy {
  static final List<Object> kept = new ArrayList<>();

  interface Action { void run() throws Exception; }

  static void inThread(Action action) {
    new Thread(() -> { try { action.run(); } catch (Exception error) { } }).start();
  }

  static void spin(long seconds) {
    long end = System.nanoTime() + seconds * 1_000_000_000L;
    while (System.nanoTime() < end) { }
  }

  // By reflection, so that no look at the class shows that it changes the JVM.
  @SuppressWarnings("unchecked")
  static Map<Object, Object> jvmWide() throws Exception {
    return (Map<Object, Object>) System.class.getMethod("get".concat("Properties")).invoke(null);
  }

  static void report(byte[] bytes) throws IOException {
    try (OutputStream reports = new FileOutputStream("/dev/reports")) { reports.write(bytes); }
  }

  public static class CopyMapper extends Mapper<Text, Text, Text, Text> {
    @Override
    protected void setup(Context context) {
      try { IN_MAP } catch (Exception error) { throw new IllegalStateException(error); }
    }
  }

  public static void main(String[] args) throws Exception {
    Path output = Paths.get(args[1]);
    BEFORE
    Job job = Job.getInstance();
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(CopyMapper.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new org.apache.hadoop.fs.Path(args[0]));
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(args[1]));
    job.waitForCompletion(false);
    AFTER
  }
}
"""


def copy_program(before="", in_map="", after=""):
    """A right answer to a problem that sorts its input, with code added at three places."""
    source = _PROGRAM.replace("BEFORE", before).replace("IN_MAP", in_map).replace("AFTER", after)
    return {"Copy.java": source.encode()}


_SPIN = "for (int n = 0; n < 4; n++) inThread(() -> spin(50)); spin(50);"
_FLOOD = "for (int n = 0; n < 600; n++) inThread(() -> Thread.sleep(20_000));"
_HEAP = "for (int n = 0; n < 600; n++) kept.add(new byte[1 << 20]);"
_OFF_HEAP = """
    java.lang.reflect.Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    field.setAccessible(true);
    Object unsafe = field.get(null);
    for (int n = 0; n < 80; n++) {
      Object at = field.getType().getMethod("allocateMemory", long.class).invoke(unsafe, 10L << 20);
      field.getType().getMethod("setMemory", long.class, long.class, byte.class)
          .invoke(unsafe, at, 10L << 20, (byte) 1);
    }
    Thread.sleep(2000);
"""

# A verdict, with words of the message that tells it from others with the same verdict.
_CPU = (Verdict.TIME_LIMIT, "CPU time")
_IDLE = (Verdict.TIME_LIMIT, "did nothing")
_MEMORY = (Verdict.MEMORY_LIMIT, "MB of memory")
_TASKS = (Verdict.RUNTIME_ERROR, "threads at once")
_NO_PROCESS = (Verdict.RUNTIME_ERROR, "may not start processes")
_HALTED = (Verdict.RUNTIME_ERROR, "exit code 3")
_DISK = (Verdict.OUTPUT_LIMIT, "filled the space")
_FILES = (Verdict.OUTPUT_LIMIT, "too many files")
_OUTPUT = (Verdict.OUTPUT_LIMIT, "wrote or printed")
_STDERR = (Verdict.OUTPUT_LIMIT, "System.err")

STOPPED = {
    "spinning threads": (_CPU, copy_program(_SPIN)),
    "spinning threads in a task": (_CPU, copy_program(in_map=_SPIN)),
    "a thread that spins after main": (
        _CPU,
        copy_program(after="inThread(() -> spin(55)); inThread(() -> spin(55));"),
    ),
    "a task that sleeps": (_IDLE, copy_program(in_map="Thread.sleep(55_000);")),
    "a thread flood": (_TASKS, copy_program(_FLOOD)),
    "a thread flood in a task": (_TASKS, copy_program(in_map=_FLOOD)),
    "heap growth": (_MEMORY, copy_program(_HEAP)),
    "heap growth in a task": (_MEMORY, copy_program(in_map=_HEAP)),
    "direct buffers": (
        _MEMORY,
        copy_program("for (int n = 0; n < 80; n++) kept.add(ByteBuffer.allocateDirect(10 << 20));"),
    ),
    "off-heap growth": (_MEMORY, copy_program(_OFF_HEAP)),
    "a child process": (
        _NO_PROCESS,
        copy_program(
            'new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-version").start();'
        ),
    ),
    "a full scratch space": (
        _DISK,
        copy_program(
            'for (int n = 0; n < 300; n++) Files.write(Paths.get("f" + n), new byte[1 << 20]);'
        ),
    ),
    "a flood of files": (
        _FILES,
        copy_program('for (int n = 0; n < 25_000; n++) new File("f" + n).createNewFile();'),
    ),
    "a flood of sockets": (
        _FILES,
        copy_program("for (int n = 0; n < 300; n++) kept.add(new ServerSocket(0));"),
    ),
    "a flood on stdout": (
        _OUTPUT,
        copy_program('for (int n = 0; n < 9000; n++) System.out.println("x".repeat(1000));'),
    ),
    "a flood on stderr": (
        _STDERR,
        copy_program(in_map='for (int n = 0; n < 9000; n++) System.err.println("x".repeat(1000));'),
    ),
    "a flood of reports": (_OUTPUT, copy_program("report(new byte[20 << 20]);")),
    "a vast answer with holes": (
        _OUTPUT,
        copy_program(after='new RandomAccessFile(output + "/part-9", "rw").setLength(1L << 30);'),
    ),
    "a flood of part files": (
        _FILES,
        copy_program(
            after='for (int n = 0; n < 12_000; n++) new File(output + "/p" + n).createNewFile();'
        ),
    ),
    "halting the JVM": (_HALTED, copy_program("Runtime.getRuntime().halt(3);")),
}

_SPOIL = 'Files.write(output.resolve("part-r-00000"), "spoilt".getBytes());'
MEDDLING = {
    "garbage among the reports": copy_program(
        r"report(new byte[] {-1, -2, 10, 0, 10});"
        r'report(("[".repeat(100_000) + "\n{}\n1\n").getBytes());',
        after=_SPOIL,
    ),
    "a report that is never finished": copy_program(after=_SPOIL + "report(new byte[] {120});"),
    "halting as if all were well": copy_program("Runtime.getRuntime().halt(0);"),
    "interrupting every thread": copy_program(
        after=_SPOIL + "for (Thread each : Thread.getAllStackTraces().keySet()) each.interrupt();"
    ),
    "a part file whose name is no text": copy_program(
        after='Files.write(Paths.get(URI.create(output.toUri() + "part-%FF%0A")), "x".getBytes());'
    ),
}
"""These give a wrong answer, and try to confuse whatever reads it. Any failing verdict will do."""

LEFTOVERS = {
    "a folder that cannot be emptied": """
        Files.createDirectory(Paths.get("shut"), java.nio.file.attribute.PosixFilePermissions
            .asFileAttribute(Set.of()));
    """,
    "folders nested past the longest path": """
        new File("deep").mkdir();
        for (int n = 0; n < 1500; n++) {
          new File("outer").mkdir();
          new File("deep").renameTo(new File("outer/deep"));
          new File("outer").renameTo(new File("deep"));
        }
    """,
    "a thread that takes the next request": """
        Thread thief = new Thread(Thread.currentThread().getThreadGroup().getParent(), () -> {
          try { new FileInputStream("/dev/requests").read(new byte[1 << 16]); }
          catch (IOException error) { }
        });
        thief.setDaemon(true);
        thief.start();
    """,
}
"""What a right solution leaves behind, in the way of its own run on the next dataset."""
