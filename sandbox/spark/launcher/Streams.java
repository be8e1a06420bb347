package mapgrade;

import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.state.StateStore;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.StreamingQueryManager;
import scala.Option;

/**
 * Ends a streaming query once it has used up its input.
 *
 * <p>A dataset's files are all there from the start, so a program that awaits the end of a query
 * would wait for ever, or for a time that was meant for a person who watches.
 */
public final class Streams {
  private static final long LONGEST_TRIGGER_MILLISECONDS = 50;
  private static final long LONGEST_WAIT_MILLISECONDS = 100;
  private static final int MOST_TIMED_WAITS = 30;

  private static final AtomicInteger timedWaits = new AtomicInteger();
  private static volatile boolean hasStreamed;

  /** Lets every query use up its input, and stops this one. */
  public static void finishQuery(StreamingQueryManager queries, StreamingQuery query) {
    useUpInput(queries);
    stop(query);
  }

  /** Lets every query use up its input, and stops them all. */
  public static void finishAll(StreamingQueryManager queries) {
    useUpInput(queries);
    stopEach(queries);
  }

  /**
   * Lets every query use up its input in place of a wait, and gives what is left of that.
   *
   * <p>The queries go on, since the program may add files next, unless it only waits in a loop.
   */
  public static long timeLeft(StreamingQueryManager queries, long milliseconds) {
    if (timedWaits.incrementAndGet() > MOST_TIMED_WAITS) {
      finishAll(queries);
    } else {
      useUpInput(queries);
    }
    return Math.min(milliseconds, LONGEST_WAIT_MILLISECONDS);
  }

  /** Brings the time of the next batch forward, since its input is not going to grow. */
  public static long soon(long now, long planned) {
    return Math.min(planned, now + LONGEST_TRIGGER_MILLISECONDS);
  }

  /** Called as a query starts. */
  public static void noteQuery() {
    hasStreamed = true;
    timedWaits.set(0);
  }

  /** Stops what a program has left, and forgets the queries' state. */
  static void stopAll() {
    Option<SparkSession> session = SparkSession.getDefaultSession();
    if (hasStreamed) {
      hasStreamed = false;
      if (session.isDefined()) {
        stopEach(session.get().streams());
      }
      StateStore.stop();
    }
  }

  /** Waits until no query has input left. */
  public static void useUpInput(StreamingQueryManager queries) {
    StreamingQuery[] active = queries.active();
    // One query may read what another writes, so each gets a turn after every other.
    for (int round = 0; round < active.length; round++) {
      for (StreamingQuery query : active) {
        try {
          query.processAllAvailable();
        } catch (Exception error) {
          // Spark throws a query's failure again to a program that awaits that query.
          if (!(error instanceof StreamingQueryException)) {
            throw error;
          }
        }
      }
    }
  }

  private static void stopEach(StreamingQueryManager queries) {
    for (StreamingQuery query : queries.active()) {
      stop(query);
    }
  }

  private static void stop(StreamingQuery query) {
    try {
      query.stop();
    } catch (TimeoutException error) {
      throw new IllegalStateException(error);
    }
  }
}
