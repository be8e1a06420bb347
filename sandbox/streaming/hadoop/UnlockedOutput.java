package org.apache.hadoop.streaming;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A buffered stream for one thread. Java's own takes two locks for each few bytes. */
public final class UnlockedOutput extends DataOutputStream {
  private final byte[] buffer = new byte[32 << 10];
  private int used;

  public UnlockedOutput(OutputStream out) {
    super(out);
  }

  @Override
  public void write(int oneByte) throws IOException {
    if (used == buffer.length) {
      flush();
    }
    buffer[used++] = (byte) oneByte;
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    if (length > buffer.length - used) {
      flush();
    }
    if (length > buffer.length) {
      out.write(bytes, start, length);
    } else {
      System.arraycopy(bytes, start, buffer, used, length);
      used += length;
    }
  }

  @Override
  public void flush() throws IOException {
    if (used > 0) {
      out.write(buffer, 0, used);
      used = 0;
    }
    out.flush();
  }
}
