package mapgrade;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Progressable;

/** The jail's files as `file:`, and so as the default file system. Like HDFS, it shows no sums. */
public final class LocalFiles extends LocalFileSystem {
  public LocalFiles() {
    super(new JailedFiles());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  @Override
  protected void checkPath(Path path) {}

  /** HDFS can append, where the stock local file system refuses. */
  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress)
      throws IOException {
    return getRawFileSystem().append(path, bufferSize, progress);
  }

  /** Stays in Hadoop's cache, from which closing would remove it. */
  @Override
  public void close() {
    OpenStreams.flushAll();
  }

  /** The same files for Hadoop's other interface to them, which the distributed cache uses. */
  public static final class ForFileContext extends DelegateToFileSystem {
    public ForFileContext(URI uri, Configuration settings) throws Exception {
      super(uri, new JailedFiles(), settings, "file", false);
    }

    @Override
    public boolean isValidName(String name) {
      return true;
    }
  }
}
