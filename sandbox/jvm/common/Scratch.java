package mapgrade;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The jail's writable space, which every run finds as the first one did. */
final class Scratch {
  private final Path root;
  private final Object device;
  /** What was there at the start, with the identity of each. */
  private final Map<Path, Object> original = new HashMap<>();

  Scratch(Path root) throws IOException {
    if (!Boolean.getBoolean("mapgrade.jailed")) {
      throw new IllegalStateException("The launcher deletes files, so it runs only in a jail.");
    }
    this.root = root;
    device = deviceOf(root);
    for (Path path : innermostFirst(root, new ArrayList<>())) {
      original.put(path, inodeOf(path));
    }
  }

  /** Deletes what has been made since the start. Returns whether all else is still there. */
  boolean empty() throws IOException {
    int kept = 0;
    for (Path path : innermostFirst(root, new ArrayList<>())) {
      if (inodeOf(path).equals(original.get(path))) {
        kept++;
      } else {
        Files.delete(path);
      }
    }
    return kept == original.size();
  }

  /** Links to read-only files from writable folders, since programs write beside their input. */
  void link(List<String> links, List<String> targets) throws IOException {
    for (int at = 0; at < links.size(); at++) {
      Path link = Paths.get(links.get(at));
      Files.createDirectories(link.getParent());
      Files.createSymbolicLink(link, Paths.get(targets.get(at)));
    }
  }

  /** Lists all below a folder, but for what is mounted there. */
  private List<Path> innermostFirst(Path folder, List<Path> found) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (deviceOf(entry).equals(device)) {
          if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            innermostFirst(entry, found);
          }
          found.add(entry);
        }
      }
    }
    return found;
  }

  private static Object inodeOf(Path path) throws IOException {
    return Files.getAttribute(path, "unix:ino", LinkOption.NOFOLLOW_LINKS);
  }

  private static Object deviceOf(Path path) throws IOException {
    return Files.getAttribute(path, "unix:dev", LinkOption.NOFOLLOW_LINKS);
  }
}
