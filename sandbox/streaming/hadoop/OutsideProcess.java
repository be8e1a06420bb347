package org.apache.hadoop.streaming;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.hadoop.mapred.JobConf;

/**
 * A script that the worker runs, which a task reaches through a pair of named pipes.
 *
 * <p>The worker offers pairs, and holds their other ends open. This takes one, and prints "start",
 * the pair's path, the phase and the task's settings. The worker says when the script has ended.
 */
public final class OutsideProcess extends Process {
  /** The JVM's own stdout, which the worker reads. */
  public static final PrintStream WORKER =
      new PrintStream(new FileOutputStream(FileDescriptor.out));

  private static final BlockingQueue<String> OFFERED = new LinkedBlockingQueue<>();
  private static final Map<String, OutsideProcess> RUNNING = new ConcurrentHashMap<>();
  private static final Set<OutsideProcess> OPEN = ConcurrentHashMap.newKeySet();

  private final OutputStream stdin;
  private final InputStream stdout;
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();

  private OutsideProcess(String pipes) throws IOException {
    stdin = new FileOutputStream(pipes + ".in");
    stdout = new FileInputStream(pipes + ".out");
  }

  /** Takes note of a pair of pipes that is ready for one script. */
  public static void offer(String pipes) {
    OFFERED.add(pipes);
  }

  /** Takes note that the script at these pipes has ended. */
  public static void end(String pipes, int exitCode) {
    RUNNING.remove(pipes).exitCode.complete(exitCode);
  }

  /** Hangs up on the scripts that a failed task has left, so that none waits for input. */
  public static void destroyAll() {
    OPEN.forEach(OutsideProcess::destroy);
  }

  static OutsideProcess start(String phase, JobConf job) {
    try {
      String pipes = OFFERED.take();
      OutsideProcess script = new OutsideProcess(pipes);
      RUNNING.put(pipes, script);
      OPEN.add(script);
      StringBuilder request = new StringBuilder("start " + pipes + " " + phase);
      for (String name : job.getStrings("mapgrade.task.settings")) {
        String value = job.get(name);
        if (value != null) {
          request.append(' ').append(name).append('=');
          request.append(URLEncoder.encode(value, StandardCharsets.UTF_8));
        }
      }
      WORKER.println(request);
      return script;
    } catch (IOException | InterruptedException error) {
      throw new IllegalStateException("No script could be started", error);
    }
  }

  @Override
  public OutputStream getOutputStream() {
    return stdin;
  }

  @Override
  public InputStream getInputStream() {
    return stdout;
  }

  /** Gives nothing: the warden keeps a script's stderr, and adds up its counters. */
  @Override
  public InputStream getErrorStream() {
    return InputStream.nullInputStream();
  }

  @Override
  public int waitFor() {
    return exitCode.join();
  }

  @Override
  public int exitValue() {
    if (!exitCode.isDone()) {
      throw new IllegalThreadStateException("The script has not ended");
    }
    return exitCode.join();
  }

  @Override
  public void destroy() {
    OPEN.remove(this);
    try {
      stdin.close();
      stdout.close();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
