package mapgrade;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapreduce.task.JobContextImpl;

/**
 * The links in the working folder by which tasks open the distributed cache. Hadoop would start
 * `ln` for each, which the jail refuses, but it leaves alone a link that is already there.
 */
final class CacheLinks {
  private final List<Path> links = new ArrayList<>();

  void make(Configuration job) throws IOException {
    for (URI file : orNone(JobContextImpl.getCacheFiles(job))) {
      link(file, new File(file.getPath()));
    }
    for (URI archive : orNone(JobContextImpl.getCacheArchives(job))) {
      File packed = new File(archive.getPath());
      if (packed.getName().matches("(?i).*\\.(zip|jar)")) {
        Path parent = Files.createDirectories(Paths.get(job.get("hadoop.tmp.dir")));
        File unpacked = Files.createTempDirectory(parent, "archive").toFile();
        FileUtil.unZip(packed, unpacked);
        link(archive, unpacked);
      } else {
        link(archive, packed);
      }
    }
    // In local mode `getLocalCacheFiles` gives `file:/a`, where a cluster gives `/a`. To java.io
    // that is a relative path, and this link leads it to the same file.
    if (JobContextImpl.getCacheFiles(job) != null || JobContextImpl.getCacheArchives(job) != null) {
      link(Paths.get("file:"), new File("/"));
    }
  }

  void remove() {
    links.forEach(link -> link.toFile().delete());
  }

  private void link(URI cached, File target) throws IOException {
    String ownName = new File(cached.getPath()).getName();
    link(Paths.get(cached.getFragment() == null ? ownName : cached.getFragment()), target);
  }

  private void link(Path link, File target) throws IOException {
    if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectories(link.toAbsolutePath().getParent());
      links.add(Files.createSymbolicLink(link, target.toPath().toAbsolutePath()));
    }
  }

  private static URI[] orNone(URI[] addresses) {
    return addresses == null ? new URI[0] : addresses;
  }
}
