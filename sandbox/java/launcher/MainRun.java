package mapgrade;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** One run of a program's main, as `hadoop jar` would start it, with a class loader of its own. */
final class MainRun {
  private static final int RESERVE_BYTES = 2 << 20;
  private static final long STACK_BYTES = 8 << 20;

  static volatile MainRun current;

  final Request request;
  final List<Experiment> experiments = new ArrayList<>();
  final AtomicInteger jobCount = new AtomicInteger();
  private final RunThreads threads = new RunThreads();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final AtomicBoolean hasEnded = new AtomicBoolean();
  /** Given up when something is thrown, so that running out of memory can still be reported. */
  private byte[] reserve = new byte[RESERVE_BYTES];

  MainRun(Request request) throws ReflectiveOperationException {
    this.request = request;
    for (String line : request.all("experiment")) {
      Request named = new Request(line);
      Object made = Class.forName(named.name).getConstructor(Map.class).newInstance(named.asMap());
      experiments.add((Experiment) made);
    }
  }

  /** Runs main to its end. Returns whether the JVM is fit for another run. */
  boolean run() throws Exception {
    ClassLoader loader = new ProgramLoader(request.all("jar"));
    Records.startRun();
    current = this;
    Surroundings.prepare(loader);
    Thread main = new Thread(threads, () -> callMain(loader), "main", STACK_BYTES);
    main.setContextClassLoader(loader);
    main.start();
    ended.await();
    Surroundings.flush();
    return threads.endTheRest() && Surroundings.hasItsMemory();
  }

  /** Ends the run, unless it has ended. `report` says why. */
  void end(Runnable report) {
    reserve = null;
    if (hasEnded.compareAndSet(false, true)) {
      try {
        report.run();
      } catch (OutOfMemoryError error) {
        Runtime.getRuntime().halt(Launcher.OUT_OF_MEMORY);
      } finally {
        ended.countDown();
      }
    }
  }

  /** Ends the run as the end of the JVM would: the calling thread never goes on. */
  void endAndStay(Runnable report) {
    threads.willStay(Thread.currentThread());
    end(report);
    RunThreads.stay();
  }

  void freeReserve() {
    reserve = null;
  }

  private void callMain(ClassLoader loader) {
    try {
      Class<?> type = Class.forName(request.one("main"), true, loader);
      Method main = type.getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) request.all("arg").toArray(new String[0]));
      threads.awaitOthers();
      end(() -> Records.send("exit", "code", 0));
    } catch (InvocationTargetException error) {
      end(() -> Thrown.report(error.getCause(), "phase", "main"));
    } catch (Throwable error) {
      end(() -> Thrown.report(error, "phase", "main"));
    }
  }
}
