package mapgrade;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;

/** The files that a program has not closed. HDFS closes them for it, so they must lose nothing. */
final class OpenStreams {
  private static final Set<FSDataOutputStream> open = ConcurrentHashMap.newKeySet();

  /** Follows a new stream, unless it is one of Hadoop's own or a task's uncommitted output. */
  static FSDataOutputStream followed(Path path, FSDataOutputStream stream) throws IOException {
    if (path.toString().contains("/.hadoop/") || path.toString().contains("/_temporary/")) {
      return stream;
    }
    open.add(stream);
    return new FSDataOutputStream(stream, null, stream.getPos()) {
      @Override
      public void close() throws IOException {
        open.remove(stream);
        super.close();
      }
    };
  }

  static void flushAll() {
    for (FSDataOutputStream stream : open) {
      try {
        stream.flush();
      } catch (IOException error) { // as when the scratch space is full, which the jail reports
        open.remove(stream);
      }
    }
  }

  static void closeAll() throws IOException {
    for (FSDataOutputStream stream : open) {
      open.remove(stream);
      stream.close();
    }
  }
}
