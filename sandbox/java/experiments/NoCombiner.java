package mapgrade.experiments;

import java.util.List;
import java.util.Map;
import mapgrade.Experiment;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Runs jobs without one combiner. Option `combiner` names it. */
public final class NoCombiner implements Experiment {
  private final String combiner;

  public NoCombiner(Map<String, String> options) {
    combiner = options.get("combiner");
  }

  @Override
  public void beforeJob(int number, JobConf job) {
    for (String key : List.of(MRJobConfig.COMBINE_CLASS_ATTR, "mapred.combiner.class")) {
      if (combiner.equals(job.get(key))) {
        job.unset(key);
      }
    }
  }
}
