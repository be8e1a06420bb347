package mapgrade;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.Arrays;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The jail's files, under any scheme and host.
 *
 * <p>It starts no process, where the stock class starts `chmod` or `ls` for every file. It lists a
 * folder in the order of names, as HDFS does.
 */
public class JailedFiles extends RawLocalFileSystem {
  static final String USER = "student";

  private static final long BLOCK_BYTES = 32 << 20; // that of stock local mode
  private static final FsPermission PERMISSION = FsPermission.createImmutable((short) 0755);

  @Override
  protected void checkPath(Path path) {}

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    File file = pathToFile(path);
    if (!file.exists()) {
      throw new FileNotFoundException("File " + path + " does not exist");
    }
    URI own = getUri();
    Path qualified = new Path(own.getScheme(), own.getAuthority(), file.getPath());
    // An input is a link. The time of the stored file differs from one worker to the next, and a
    // stream takes files in the order of their times.
    long time = Files.getLastModifiedTime(file.toPath(), LinkOption.NOFOLLOW_LINKS).toMillis();
    // A setting of our own, since Hadoop's would bear on writing too, where it has further rules.
    long block = getConf().getLong("mapgrade.input.block.size", BLOCK_BYTES);
    return new FileStatus(
        file.length(), file.isDirectory(), 1, block, time, time, PERMISSION, USER, USER,
        qualified);
  }

  @Override
  public FileStatus getFileLinkStatus(Path path) throws IOException {
    return getFileStatus(path);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus status = getFileStatus(path);
    if (!status.isDirectory()) {
      return new FileStatus[] {status};
    }
    FileStatus[] entries = super.listStatus(path);
    Arrays.sort(entries);
    return entries;
  }

  @Override
  public FSDataOutputStream create(
      Path path, boolean overwrite, int buffer, short copies, long block, Progressable progress)
      throws IOException {
    return create(path, null, overwrite, buffer, copies, block, progress);
  }

  @Override
  public FSDataOutputStream create(
      Path path, FsPermission permission, boolean overwrite, int buffer, short copies, long block,
      Progressable progress)
      throws IOException {
    return OpenStreams.followed(
        path, super.create(path, permission, overwrite, buffer, copies, block, progress));
  }

  @Override
  public FSDataOutputStream append(Path path, int buffer, Progressable progress)
      throws IOException {
    return OpenStreams.followed(path, super.append(path, buffer, progress));
  }

  @Override
  public void close() throws IOException {
    OpenStreams.flushAll();
    super.close();
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  public void setOwner(Path path, String user, String group) {}
}
