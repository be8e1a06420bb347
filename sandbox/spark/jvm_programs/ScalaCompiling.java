package mapgrade;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** Serves a request to compile each "source" against each "jar", by the driver in "support". */
final class ScalaCompiling implements ScalaCompiler.Results {
  private boolean hasClasses;

  static void serve(Request request) throws Exception {
    URL[] support = {new File(request.one("support")).toURI().toURL()};
    ScalaCompiling results = new ScalaCompiling();
    try (URLClassLoader loader = new URLClassLoader(support)) {
      Object driver = loader.loadClass("mapgrade.scalac.Driver").getConstructor().newInstance();
      ((ScalaCompiler) driver).compile(request.all("source"), request.all("jar"), results);
    }
    if (results.hasClasses) {
      Records.send("compiled");
    }
  }

  @Override
  public void error(String source, int line, String message) {
    Records.send("error", "source", source, "line", line, "message", message);
  }

  @Override
  public void classFile(String className, String source, byte[] code) {
    hasClasses = true;
    Compilation.report(className, source, code);
  }
}
