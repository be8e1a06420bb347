package mapgrade;

import java.util.List;

/** What the launcher asks of the compiler's driver, which is written in Scala and built apart. */
public interface ScalaCompiler {
  /** Compiles the sources, and tells `results` of either their errors or their classes. */
  void compile(List<String> sources, List<String> jars, Results results);

  /** Takes what comes of compiling. A source is named by its path. */
  interface Results {
    void error(String source, int line, String message);

    void classFile(String className, String source, byte[] code);
  }
}
