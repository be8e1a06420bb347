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

  final ProgramLoader loader;
  final RunThreads threads = new RunThreads();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final AtomicBoolean hasEnded = new AtomicBoolean();
  /** Given up when something is thrown, so that running out of memory can still be reported. */
  private byte[] reserve = new byte[RESERVE_BYTES];

  MainCall(Request request, ProgramLoader loader) {
    this.request = request;
    this.loader = loader;
  }

  /** Reports that this thread has called System.exit. */
  void reportExit(int code, Throwable place) {
    Records.send("exit", "code", code, "frame", Thrown.frames(place));
  }

  /** Reports what has left main. */
  void reportThrown(Throwable thrown) {
    Thrown.report(thrown, "phase", "main");
  }

  /** Whether a call in a stack is the latest program's own. */
  static boolean isOwn(StackTraceElement frame) {
    MainCall call = latest;
    return call != null && call.loader.isOwn(frame.getClassName());
  }

  /** Calls main in a thread of its own, and waits until the run has ended. */
  final void callAndWait() throws InterruptedException {
    latest = this;
    Thread main = new Thread(threads, this::callMain, "main", STACK_BYTES);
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

  private void callMain() {
    try {
      Class<?> type = Class.forName(request.one("main"), true, loader);
      Method main = type.getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) request.all("arg").toArray(new String[0]));
      threads.awaitOthers();
      end(() -> Records.send("exit", "code", 0));
    } catch (InvocationTargetException error) {
      end(() -> reportThrown(error.getCause()));
    } catch (Throwable error) {
      end(() -> reportThrown(error));
    }
  }
}
