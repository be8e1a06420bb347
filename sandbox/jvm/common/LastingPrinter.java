package mapgrade;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** A stream that a program can close without closing it for the next run. */
final class LastingPrinter extends PrintStream {
  LastingPrinter(OutputStream stream) {
    super(stream, false, StandardCharsets.UTF_8);
  }

  @Override
  public void close() {
    flush();
  }
}
