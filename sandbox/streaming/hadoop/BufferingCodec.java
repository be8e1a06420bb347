import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.streaming.UnlockedOutput;

/**
 * A codec for the mappers' output that compresses nothing, and only buffers.
 *
 * <p>Hadoop updates a checksum and the file system's statistics four times for each record that it
 * writes or reads. A codec is the one thing that can be put between the records and the checksum.
 * The files hold the same bytes as without it.
 */
public final class BufferingCodec extends DefaultCodec {
  @Override
  public CompressionOutputStream createOutputStream(OutputStream file, Compressor unused) {
    return new CompressionOutputStream(new UnlockedOutput(file)) {
      @Override
      public void write(int oneByte) throws IOException {
        out.write(oneByte);
      }

      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        out.write(bytes, start, length);
      }

      @Override
      public void finish() throws IOException {
        out.flush();
      }

      @Override
      public void resetState() {}
    };
  }

  @Override
  public CompressionInputStream createInputStream(InputStream file, Decompressor unused)
      throws IOException {
    return new CompressionInputStream(new BufferedInputStream(file)) {
      @Override
      public int read() throws IOException {
        return in.read();
      }

      @Override
      public int read(byte[] bytes, int start, int length) throws IOException {
        return in.read(bytes, start, length);
      }

      @Override
      public void resetState() {}
    };
  }
}
