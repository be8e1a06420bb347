package mapgrade;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipFile;

/**
 * Loads a program from the first of its jars, and the problem's libraries from the others.
 *
 * <p>The program's own classes come before Hadoop's. Or a student who kept the package of the
 * tutorial's WordCount would be graded on the one in Hadoop's jar of examples.
 */
class ProgramLoader extends URLClassLoader {
  private final Set<String> ownFiles = new HashSet<>();

  ProgramLoader(List<String> jars) throws IOException {
    super(new URL[0]);
    for (String jar : jars) {
      addURL(new File(jar).toURI().toURL());
    }
    try (ZipFile own = new ZipFile(jars.get(0))) {
      own.stream().forEach(entry -> ownFiles.add(entry.getName()));
    }
  }

  /** Whether the class is one that was compiled from the program's sources. */
  final boolean isOwn(String className) {
    return ownFiles.contains(fileOf(className));
  }

  /** Whether the class is taken from these jars even if the framework has one of that name. */
  boolean comesFirst(String className) {
    return isOwn(className);
  }

  static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!comesFirst(name)) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded == null ? findClass(name) : loaded;
  }
}
