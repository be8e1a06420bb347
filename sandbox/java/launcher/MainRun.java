package mapgrade;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** One run of a program's main, as `hadoop jar` would start it, with a class loader of its own. */
final class MainRun extends MainCall {
  static volatile MainRun current;

  final List<Experiment> experiments = new ArrayList<>();
  final AtomicInteger jobCount = new AtomicInteger();

  MainRun(Request request) throws IOException, ReflectiveOperationException {
    super(request, new ProgramLoader(request.all("jar")));
    for (String line : request.all("experiment")) {
      Request named = new Request(line);
      Object made = Class.forName(named.name).getConstructor(Map.class).newInstance(named.asMap());
      experiments.add((Experiment) made);
    }
  }

  /** Runs main to its end. Returns whether the JVM is fit for another run. */
  boolean run() throws Exception {
    Records.startRun();
    current = this;
    Surroundings.prepare(loader);
    callAndWait();
    Surroundings.flush();
    return threads.endTheRest() && Surroundings.hasItsMemory();
  }

  @Override
  void reportExit(int code, Throwable place) {
    super.reportExit(code, place);
    JobWatch job = JobWatch.current;
    if (job != null && !job.isSubmitter(Thread.currentThread())) {
      job.reportExit();
    }
  }
}
