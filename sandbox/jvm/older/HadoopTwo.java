package mapgrade.older;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What Hadoop 2 had and Hadoop 3 lacks. A program's calls are pointed here as it is compiled. */
public final class HadoopTwo {
  /** Joins a folder's files in the order of their names, with `ending` after each if it is given. */
  public static boolean copyMerge(
      FileSystem from,
      Path folder,
      FileSystem to,
      Path target,
      boolean deletesFolder,
      Configuration unused,
      String ending)
      throws IOException {
    Path merged = to.isDirectory(target) ? new Path(target, folder.getName()) : target;
    if (to.exists(merged)) {
      throw new IOException("Target " + merged + " already exists");
    }
    if (!from.getFileStatus(folder).isDirectory()) {
      return false;
    }
    FileStatus[] parts = from.listStatus(folder);
    Arrays.sort(parts);
    try (OutputStream out = to.create(merged)) {
      for (FileStatus part : parts) {
        if (part.isFile()) {
          try (InputStream in = from.open(part.getPath())) {
            in.transferTo(out);
          }
          if (ending != null) {
            out.write(ending.getBytes(StandardCharsets.UTF_8));
          }
        }
      }
    }
    return !deletesFolder || from.delete(folder, true);
  }
}
