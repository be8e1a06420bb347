package org.apache.hadoop.streaming;

import java.io.DataInputStream;
import org.apache.hadoop.mapred.JobConf;

/**
 * Hadoop Streaming's own mapper, combiner and reducer, whose script is started by the worker.
 *
 * <p>Some systems allow no jail within the JVM's container. These are in Streaming's package, as
 * what they must replace is private to it. Each is configured as if it had no script.
 */
public final class OutsideScripts {
  /** Has a streaming job use these classes in the place of Streaming's. */
  public static void useIn(JobConf job) {
    job.setMapperClass(Mapper.class);
    if (job.getCombinerClass() == PipeCombiner.class) {
      job.setCombinerClass(Combiner.class);
    }
    if (job.getReducerClass() == PipeReducer.class) {
      job.setReducerClass(Reducer.class);
    }
  }

  /** Streaming's mapper. */
  public static final class Mapper extends PipeMapper {
    @Override
    boolean getDoPipe() {
      return false;
    }

    @Override
    public void configure(JobConf job) {
      super.configure(job);
      connect(this, job);
    }
  }

  /** Streaming's combiner. */
  public static final class Combiner extends PipeCombiner {
    @Override
    boolean getDoPipe() {
      return false;
    }

    @Override
    public void configure(JobConf job) {
      super.configure(job);
      connect(this, job);
    }
  }

  /** Streaming's reducer. */
  public static final class Reducer extends PipeReducer {
    @Override
    boolean getDoPipe() {
      return false;
    }

    @Override
    public void configure(JobConf job) {
      super.configure(job);
      connect(this, job);
    }
  }

  /** Asks for the script whose phase is the task's command, and joins the task to it. */
  private static void connect(PipeMapRed task, JobConf job) {
    Process script = OutsideProcess.start(task.getPipeCommand(job), job);
    task.doPipe_ = true;
    task.sim = script;
    task.clientOut_ = new UnlockedOutput(script.getOutputStream());
    task.clientIn_ = new DataInputStream(script.getInputStream());
    task.clientErr_ = new DataInputStream(script.getErrorStream());
    task.startTime_ = System.currentTimeMillis();
  }
}
