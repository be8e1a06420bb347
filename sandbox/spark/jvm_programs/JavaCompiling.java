package mapgrade;

import java.io.IOException;

/** Serves a request to compile Java. */
final class JavaCompiling {
  static void serve(Request request) throws IOException {
    Compilation.compile(request).forEach(Compilation::report);
  }
}
