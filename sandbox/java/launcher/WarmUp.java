package mapgrade;

import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Compiles and runs a program of ours, so that the classes which a submission needs are loaded. */
public final class WarmUp {
  private static final String PROGRAM = "Exercise";
  private static final int ROUNDS = 3;

  /** Does one round in the given folder, to learn which classes belong in the archive. */
  public static void main(String[] folder) throws Exception {
    Records.writeTo(System.err);
    round(Paths.get(folder[0]).toRealPath());
    Runtime.getRuntime().halt(0);
  }

  /** Does a few rounds, so that the JIT compiles them too, unless a submission is waiting. */
  static void repeat(Path folder, BooleanSupplier isWanted) throws Exception {
    OutputStream records = Records.writeTo(OutputStream.nullOutputStream());
    for (int round = 0; round < ROUNDS && !isWanted.getAsBoolean(); round++) {
      round(folder.resolve(Integer.toString(round)));
    }
    if (!isWanted.getAsBoolean()) {
      System.gc();
    }
    Records.writeTo(records);
  }

  private static void round(Path folder) throws Exception {
    Path source = Files.createDirectories(folder).resolve(PROGRAM + ".java");
    try (InputStream text = WarmUp.class.getResourceAsStream("/" + PROGRAM + ".java")) {
      Files.copy(text, source);
    }
    Request compile = new Request("compile?release=11").with("root", source);
    List<String> jars = List.of(System.getProperty("java.class.path").split(File.pathSeparator));
    jars.subList(1, jars.size()).forEach(jar -> compile.with("jar", jar));
    Path jar = folder.resolve("program.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (SubmissionFiles.ClassFile file : Compilation.compile(compile)) {
        Compilation.report(file);
        zip.putNextEntry(new ZipEntry(file.className + ".class"));
        file.bytes.writeTo(zip);
      }
    }
    Request run = new Request("run?traced_lines=100&map_threads=1").with("main", PROGRAM);
    new MainRun(run.with("jar", jar).with("arg", source).with("arg", folder)).run();
    if (!Files.exists(folder.resolve("top/_SUCCESS"))) {
      throw new IllegalStateException("The program that warms the JVM up has failed.");
    }
  }
}
