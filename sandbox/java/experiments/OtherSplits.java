package mapgrade.experiments;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mapgrade.Experiment;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/**
 * Cuts a job's input into more splits, as a cluster does with more of the same data.
 *
 * <p>Options: `pieces`; `inputs`, the folder that holds the dataset; `classes`, the program's.
 * A job is left alone unless it is certain that no right program can tell the difference.
 */
public final class OtherSplits implements Experiment {
  private static final Set<String> LINE_FORMATS =
      Set.of(TextInputFormat.class.getName(), KeyValueTextInputFormat.class.getName());

  private final int pieces;
  private final String datasetFolder;
  private final List<String> programClasses;

  public OtherSplits(Map<String, String> options) {
    pieces = Integer.parseInt(options.get("pieces"));
    datasetFolder = options.get("inputs") + "/";
    programClasses = List.of(options.get("classes").split(","));
  }

  @Override
  public void beforeJob(int number, JobConf job) throws Exception {
    // With no reducer each split gives a part file, and a driver may read the first by its name.
    if (job.getNumReduceTasks() == 0 || choosesItsOwnSplits(job)) {
      return;
    }
    long bytes = 0;
    for (Path path : lineInputs(job)) {
      // What the program wrote itself may be short by design, such as ten rows, and never be cut.
      if (!path.toUri().getPath().startsWith(datasetFolder)) {
        return;
      }
      bytes += size(path, job);
    }
    if (bytes > 0 && !StaticState.mayPassBetweenMaps(programClasses, job)) {
      job.setLong(FileInputFormat.SPLIT_MAXSIZE, bytes / pieces + 1);
    }
  }

  private static boolean choosesItsOwnSplits(JobConf job) {
    // In the old interface a job may have asked for one map, which local mode asks for too.
    return !job.getUseNewMapper()
        || job.get(FileInputFormat.SPLIT_MAXSIZE) != null
        || job.getLong(FileInputFormat.SPLIT_MINSIZE, 0) > 1
        || job.get("textinputformat.record.delimiter") != null;
  }

  /** Lists the job's inputs, or none if any is read otherwise than by Hadoop's own line readers. */
  private static List<Path> lineInputs(JobConf job) {
    if (job.get(MultipleInputs.DIR_FORMATS) == null) {
      String format = job.get(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class.getName());
      if (!LINE_FORMATS.contains(format)) {
        return List.of();
      }
      return List.of(org.apache.hadoop.mapred.FileInputFormat.getInputPaths(job));
    }
    List<Path> paths = new ArrayList<>();
    for (String entry : job.getStrings(MultipleInputs.DIR_FORMATS)) {
      String[] pathAndFormat = entry.split(";");
      if (!LINE_FORMATS.contains(pathAndFormat[1])) {
        return List.of();
      }
      paths.add(new Path(pathAndFormat[0]));
    }
    return paths;
  }

  private static long size(Path pattern, JobConf job) throws IOException {
    FileSystem files = pattern.getFileSystem(job);
    FileStatus[] matches = files.globStatus(pattern);
    if (matches == null) {
      return 0;
    }
    long bytes = 0;
    for (FileStatus match : matches) {
      bytes += files.getContentSummary(match.getPath()).getLength();
    }
    return bytes;
  }
}
