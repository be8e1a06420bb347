package mapgrade;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles the files that a request names, and whichever others those turn out to need. */
final class Compilation {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  /** Annotation processors and plugins would run a library's code in the compiler. */
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-g", "-nowarn", "-Xlint:none", "-Xprefer:source", "-implicit:class");
  private static final int CHUNK = 2000;

  /** Returns the class files, which are none if it reported an error. */
  static List<SubmissionFiles.ClassFile> compile(Request request) throws IOException {
    SubmissionFiles files = new SubmissionFiles(JAVAC, request);
    List<String> options = new ArrayList<>(OPTIONS);
    options.addAll(List.of("--release", request.one("release")));
    JavacTask task =
        (JavacTask)
            JAVAC.getTask(
                Writer.nullWriter(), files, Compilation::report, options, null, files.roots());
    SharedState sharedState = new SharedState(task);
    task.addTaskListener(sharedState);
    if (!task.call()) {
      return List.of();
    }
    Records.send("compiled", "shares_state", sharedState.isFound());
    return files.classFiles;
  }

  static void report(SubmissionFiles.ClassFile file) {
    report(file.className, file.source, file.bytes.toByteArray());
  }

  static void report(String className, String source, byte[] bytes) {
    String code = Base64.getEncoder().encodeToString(bytes);
    List<String> chunks = new ArrayList<>();
    for (int at = 0; at < code.length(); at += CHUNK) {
      chunks.add(code.substring(at, Math.min(code.length(), at + CHUNK)));
    }
    Records.send("class", "name", className, "source", source, "code", chunks);
  }

  private static void report(Diagnostic<? extends JavaFileObject> found) {
    if (found.getKind() == Diagnostic.Kind.ERROR) {
      Records.send(
          "error",
          "source", found.getSource() == null ? null : found.getSource().toUri().getPath(),
          "line", found.getLineNumber(),
          "code", found.getCode(),
          "message", found.getMessage(Locale.ROOT));
    }
  }
}
