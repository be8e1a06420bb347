import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** A job's private folder in HDFS, and copies between it and the working folder. */
final class Staging {
  private static final FsPermission PRIVATE = new FsPermission((short) 0700);

  final Path root;
  private final FileSystem files;
  private final Runnable progress;
  private volatile boolean created;

  Staging(Configuration settings, String folder, Runnable progress) throws IOException {
    this.files = FileSystem.get(settings);
    this.root = files.makeQualified(new Path(folder));
    this.progress = progress;
    if (files.getUri().getScheme().equals("file")) {
      throw new IOException("fs.defaultFS must name the cluster's HDFS");
    }
  }

  /** Also removes what earlier jobs had to leave. A folder's name starts with its expiry. */
  void create() throws IOException {
    Path parent = root.getParent();
    files.mkdirs(parent, PRIVATE);
    files.setPermission(parent, PRIVATE);
    for (FileStatus each : files.listStatus(parent)) {
      String name = each.getPath().getName();
      if (name.matches("\\d{1,12}-\\p{XDigit}+")
          && Long.parseLong(name.split("-")[0]) < System.currentTimeMillis() / 1000) {
        files.delete(each.getPath(), true);
      }
    }
    created = true;
    files.mkdirs(root, PRIVATE);
    files.mkdirs(new Path(root, "tasks"));
    files.mkdirs(new Path(root, "failures"));
  }

  void put(String name) throws IOException {
    String[] children = new File(name).list();
    if (children == null) {
      copy(new FileInputStream(name), files.create(new Path(root, name)));
      return;
    }
    for (String child : children) {
      put(name + "/" + child);
    }
  }

  void get(String folder) throws IOException {
    Files.createDirectory(new File(folder).toPath());
    for (FileStatus each : files.listStatus(new Path(root, folder))) {
      if (each.isFile()) {
        File target = new File(folder, each.getPath().getName());
        copy(files.open(each.getPath()), new FileOutputStream(target));
      }
    }
  }

  void remove() {
    try {
      if (created) {
        files.delete(root, true);
      }
    } catch (IOException error) {
      System.err.println(root + " is left for a later job to remove: " + error);
    }
  }

  private void copy(InputStream source, OutputStream target) throws IOException {
    try (source; target) {
      byte[] buffer = new byte[1 << 20];
      for (int size; (size = source.readNBytes(buffer, 0, buffer.length)) > 0; ) {
        if (Thread.interrupted()) {
          throw new InterruptedIOException();
        }
        target.write(buffer, 0, size);
        progress.run();
      }
    }
  }
}
