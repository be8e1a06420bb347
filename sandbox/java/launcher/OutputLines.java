package mapgrade;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.util.LineReader;

/** Reads back the part files of one task, be they text or sequence files. */
final class OutputLines {
  private static final int LONGEST_LINE = 1000;

  static void read(JobConf job, Path folder, TaskID task, TaskWatch.Lines lines) {
    String ownName = String.format("[^._].*-0*%d(\\.\\w+)?", task.getId());
    try {
      FileSystem files = folder.getFileSystem(job);
      for (FileStatus file : files.listStatus(folder, path -> path.getName().matches(ownName))) {
        if (isSequenceFile(files, file.getPath())) {
          readRecords(job, file.getPath(), lines);
        } else {
          readText(job, files, file.getPath(), lines);
        }
      }
    } catch (Exception | LinkageError | VirtualMachineError error) {
      return; // a format that we cannot show is no fault of the program
    }
  }

  private static boolean isSequenceFile(FileSystem files, Path path) throws IOException {
    try (InputStream in = files.open(path)) {
      return new String(in.readNBytes(4), StandardCharsets.ISO_8859_1).equals("SEQ\6");
    }
  }

  private static void readRecords(JobConf job, Path path, TaskWatch.Lines lines)
      throws IOException {
    try (SequenceFile.Reader in = new SequenceFile.Reader(job, SequenceFile.Reader.file(path))) {
      for (Object key = in.next((Object) null); key != null; key = in.next((Object) null)) {
        String line = Shown.line(key, in.getCurrentValue((Object) null));
        lines.add(() -> line);
      }
    }
  }

  private static void readText(JobConf job, FileSystem files, Path path, TaskWatch.Lines lines)
      throws IOException {
    boolean hasExtension = path.getName().contains(".");
    CompressionCodec codec = hasExtension ? new CompressionCodecFactory(job).getCodec(path) : null;
    try (InputStream file = files.open(path);
        LineReader in = new LineReader(codec == null ? file : codec.createInputStream(file))) {
      Text line = new Text();
      while (in.readLine(line, LONGEST_LINE) > 0) {
        lines.add(() -> Shown.line(null, line));
      }
    }
  }
}
