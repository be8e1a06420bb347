package mapgrade;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import javax.management.NotificationEmitter;

/**
 * Takes a heap that stays full after a collection for one that has run out.
 *
 * <p>The JVM itself would go on collecting for minutes, and meet the limit on time instead. Such a
 * heap holds hundreds of megabytes more than the problem allows.
 */
final class FullHeap {
  private static final double FULL = 0.98;

  static void watch() {
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getName().equals("Tenured Gen")) {
        pool.setCollectionUsageThreshold((long) (FULL * pool.getUsage().getMax()));
      }
    }
    NotificationEmitter memory = (NotificationEmitter) ManagementFactory.getMemoryMXBean();
    memory.addNotificationListener(
        (notice, unused) -> Runtime.getRuntime().halt(MainCall.OUT_OF_MEMORY), null, null);
  }
}
