package mapgrade;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The threads of one run of main. */
final class RunThreads extends ThreadGroup {
  private static final long PATIENCE_MILLISECONDS = 200;

  private final Set<Thread> staying = ConcurrentHashMap.newKeySet();

  RunThreads() {
    super("program");
  }

  /** Waits, as a JVM does after main, for every other thread that is no daemon. */
  void awaitOthers() throws InterruptedException {
    boolean hasWaited = true;
    while (hasWaited) {
      hasWaited = false;
      for (Thread thread : running()) {
        if (!thread.isDaemon() && thread != Thread.currentThread()) {
          thread.join();
          hasWaited = true;
        }
      }
    }
  }

  /** Asks the threads that are left to end, as a failed task's do. Returns whether all did. */
  boolean endTheRest() throws InterruptedException {
    for (Thread thread : running()) {
      if (thread.isDaemon()) {
        thread.interrupt();
      }
      thread.join(PATIENCE_MILLISECONDS);
      if (thread.isAlive()) {
        return false;
      }
    }
    return running().isEmpty()
        && ForkJoinPool.commonPool().awaitQuiescence(PATIENCE_MILLISECONDS, TimeUnit.MILLISECONDS);
  }

  void willStay(Thread thread) {
    staying.add(thread);
  }

  /** Never returns. An exception in its place would run the program's catch and finally blocks. */
  static void stay() {
    while (true) {
      Thread.interrupted();
      LockSupport.park();
    }
  }

  /** Whether it serves parallel streams. It is the JVM's, whichever run first needed it. */
  private static boolean isOfTheCommonPool(Thread thread) {
    return thread instanceof ForkJoinWorkerThread
        && ((ForkJoinWorkerThread) thread).getPool() == ForkJoinPool.commonPool();
  }

  /** Lists the threads that may still do something. */
  List<Thread> running() {
    Thread[] all = new Thread[activeCount() + 16];
    List<Thread> running = new ArrayList<>();
    int count = enumerate(all);
    for (int at = 0; at < count; at++) {
      if (!staying.contains(all[at]) && !isOfTheCommonPool(all[at])) {
        running.add(all[at]);
      }
    }
    return running;
  }
}
