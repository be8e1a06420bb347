package mapgrade;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;

/** Reads a job's settings in either of Hadoop's two APIs, and fits them to this machine. */
final class JobSettings {
  static final String OUTPUT = "mapreduce.output.fileoutputformat.outputdir";

  /** What a class is for, and its key in the new API and in the old. */
  private static final String[][] CLASSES = {
    {"mapper", "mapreduce.job.map.class", "mapred.mapper.class"},
    {"combiner", "mapreduce.job.combine.class", "mapred.combiner.class"},
    {"reducer", "mapreduce.job.reduce.class", "mapred.reducer.class"},
    {"partitioner", "mapreduce.job.partitioner.class", "mapred.partitioner.class"},
    {"input_format", WatchedInput.KEY, WatchedOldInput.KEY},
    {"output_format", "mapreduce.job.outputformat.class", "mapred.output.format.class"},
    {"map_key", "mapreduce.map.output.key.class"},
    {"map_value", "mapreduce.map.output.value.class"},
    {"output_key", "mapreduce.job.output.key.class"},
    {"output_value", "mapreduce.job.output.value.class"},
    {"sort_comparator", "mapreduce.job.output.key.comparator.class"},
    {"grouping_comparator", "mapreduce.job.output.group.comparator.class"},
  };
  private static final String SORT_MB = "mapreduce.task.io.sort.mb";
  /** A sort buffer this many times the input holds what nearly any mapper makes of it. */
  private static final int SORT_BYTES_PER_INPUT_BYTE = 64;

  /** Gives the classes that the program has set, by what they are for. */
  static Map<String, String> classes(JobConf job) {
    Map<String, String> classes = new LinkedHashMap<>();
    for (String[] keys : CLASSES) {
      for (int at = 1; at < keys.length; at++) {
        if (job.get(keys[at]) != null) {
          classes.putIfAbsent(keys[0], job.get(keys[at]));
        }
      }
    }
    return classes;
  }

  static List<Path> inputs(JobConf job) {
    List<Path> inputs = new ArrayList<>(List.of(FileInputFormat.getInputPaths(job)));
    for (String pair : job.get("mapreduce.input.multipleinputs.dir.formats", "").split(",")) {
      if (pair.indexOf(';') > 0) {
        inputs.add(new Path(pair.substring(0, pair.indexOf(';'))));
      }
    }
    return inputs;
  }

  /** Gives a path as the jail knows it: absolute, and with no scheme or host. */
  static String plain(Path path) {
    return new Path(System.getProperty("user.dir"), path.toUri().getPath()).toString();
  }

  /** Sets what makes a job quick here. None of it depends on the machine's cores or memory. */
  static void tune(JobConf job, int mapThreads) {
    job.set("mapreduce.framework.name", "local");
    // The tasks share main's classes, and `setJar` may name a jar on the student's own machine.
    job.unset("mapreduce.job.jar");
    job.setBoolean("mapreduce.client.libjars.wildcard", false);
    job.setInt(LocalJobRunner.LOCAL_MAX_MAPS, mapThreads);
    job.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, 1);
    long heapMb = Long.getLong("mapgrade.heap.mb", 1024);
    job.setLong("mapreduce.reduce.memory.totalbytes", (heapMb << 20) / 2);
    long enoughMb = 4 + (inputBytes(job) * SORT_BYTES_PER_INPUT_BYTE >> 20);
    job.setLong(SORT_MB, Math.min(job.getLong(SORT_MB, 100), Math.min(enoughMb, heapMb / 8)));
  }

  private static long inputBytes(JobConf job) {
    long bytes = 0;
    try {
      for (Path input : inputs(job)) {
        FileSystem files = input.getFileSystem(job);
        FileStatus[] matches = files.globStatus(input);
        for (FileStatus match : matches == null ? new FileStatus[0] : matches) {
          bytes += files.getContentSummary(match.getPath()).getLength();
        }
      }
    } catch (IOException error) { // Hadoop is about to meet it too, and to tell the program
      return 0;
    }
    return bytes;
  }
}
