package mapgrade;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;

/** One call of a program's main, which ends as a JVM of its own would, and reports how. */
abstract class MainCall {
  /** The exit code when there is too little memory left even to say so. */
  static final int OUT_OF_MEMORY = 87;

  private static final int RESERVE_BYTES = 2 << 20;
  private static final long STACK_BYTES = 8 << 20;

  static volatile MainCall latest;

  /** It names the class as "main", and has an "arg" for each argument. */
  final Request request;

  final RunThreads threads = new RunThreads();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final AtomicBoolean hasEnded = new AtomicBoolean();
  /** Given up when something is thrown, so that running out of memory can still be reported. */
  private byte[] reserve = new byte[RESERVE_BYTES];

  MainCall(Request request) {
    this.request = request;
  }

  /** Reports a failed task, if the thread that has just called System.exit is a task's. */
  abstract void reportExitInTask();

  /** Waits for what keeps the program alive once main has returned. */
  void awaitOtherThreads() throws InterruptedException {
    threads.awaitOthers();
  }

  /** Calls main in a thread of its own, and waits until the run has ended. */
  final void callAndWait(ClassLoader loader) throws InterruptedException {
    latest = this;
    Thread main = new Thread(threads, () -> callMain(loader), "main", STACK_BYTES);
    main.setContextClassLoader(loader);
    main.setDaemon(false);
    main.start();
    ended.await();
  }

  /** Ends the run, unless it has ended. `report` says why. */
  final void end(Runnable report) {
    reserve = null;
    if (hasEnded.compareAndSet(false, true)) {
      try {
        report.run();
      } catch (OutOfMemoryError error) {
        Runtime.getRuntime().halt(OUT_OF_MEMORY);
      } finally {
        ended.countDown();
      }
    }
  }

  /** Ends the run as the end of the JVM would: the calling thread never goes on. */
  final void endAndStay(Runnable report) {
    threads.willStay(Thread.currentThread());
    end(report);
    RunThreads.stay();
  }

  final void freeReserve() {
    reserve = null;
  }

  private void callMain(ClassLoader loader) {
    try {
      Class<?> type = Class.forName(request.one("main"), true, loader);
      Method main = type.getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) request.all("arg").toArray(new String[0]));
      awaitOtherThreads();
      end(() -> Records.send("exit", "code", 0));
    } catch (InvocationTargetException error) {
      end(() -> Thrown.report(error.getCause(), "phase", "main"));
    } catch (Throwable error) {
      end(() -> Thrown.report(error, "phase", "main"));
    }
  }
}
