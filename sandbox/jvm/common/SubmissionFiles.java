package mapgrade;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * Shows the compiler a submission's sources by the classes that they declare, so that the names of
 * files and folders do not matter. It keeps the class files in memory.
 */
final class SubmissionFiles extends ForwardingJavaFileManager<JavaFileManager> {
  /** Kept between compilations, for its index of Hadoop's jars. */
  private static StandardJavaFileManager standard;

  final List<ClassFile> classFiles = new ArrayList<>();
  private final List<Source> sources = new ArrayList<>();
  private final Request request;

  SubmissionFiles(JavaCompiler javac, Request request) throws IOException {
    super(withClassPath(javac, request.all("jar")));
    this.request = request;
    for (int at = 0; at < request.all("type").size(); at++) {
      sources.add(new Source(request.all("source").get(at), request.all("type").get(at)));
    }
  }

  /** Lists the files that are compiled whether or not another one needs them. */
  List<JavaFileObject> roots() {
    List<JavaFileObject> roots = new ArrayList<>();
    request.all("root").forEach(path -> roots.add(new Source(path, "")));
    return roots;
  }

  @Override
  public boolean hasLocation(Location location) {
    return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<Kind> kinds, boolean recurse) throws IOException {
    if (location != StandardLocation.SOURCE_PATH) {
      return super.list(location, packageName, kinds, recurse);
    }
    List<JavaFileObject> found = new ArrayList<>();
    for (Source source : sources) {
      String own = source.type.substring(0, Math.max(0, source.type.lastIndexOf('.')));
      if (own.equals(packageName)) {
        found.add(source);
      }
    }
    return found;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Source ? ((Source) file).type : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject one, FileObject other) {
    return one.toUri().equals(other.toUri());
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, Kind kind, FileObject source) {
    ClassFile file = new ClassFile(className, source.toUri().getPath());
    classFiles.add(file);
    return file;
  }

  private static JavaFileManager withClassPath(JavaCompiler javac, List<String> jars)
      throws IOException {
    if (standard == null) {
      standard = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    }
    List<File> classPath = new ArrayList<>();
    jars.forEach(jar -> classPath.add(new File(jar)));
    standard.setLocation(StandardLocation.CLASS_PATH, classPath);
    return standard;
  }

  /** A source file, as the home of one top-level class. */
  private static final class Source extends SimpleJavaFileObject {
    final String type;

    Source(String path, String type) {
      super(Paths.get(path).toUri(), Kind.SOURCE);
      this.type = type;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      return Files.readString(Paths.get(uri));
    }
  }

  static final class ClassFile extends SimpleJavaFileObject {
    final String className;
    final String source;
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    ClassFile(String className, String source) {
      super(URI.create("memory:/class"), Kind.CLASS);
      this.className = className;
      this.source = source;
    }

    @Override
    public OutputStream openOutputStream() {
      return bytes;
    }
  }
}
