package org.apache.hadoop.hdfs;

import java.io.IOException;
import java.net.URI;
import mapgrade.JailedFiles;
import org.apache.hadoop.conf.Configuration;

/**
 * Leads `hdfs://` with any host to the jail's files.
 *
 * <p>It takes the name of Hadoop's own class, and stands before it on the class path, because
 * programs name that class in `fs.hdfs.impl` and in casts.
 */
public class DistributedFileSystem extends JailedFiles {
  private URI uri;

  @Override
  public void initialize(URI address, Configuration settings) throws IOException {
    String host = address.getRawAuthority();
    uri = URI.create("hdfs://" + (host == null ? "/" : host));
    super.initialize(address, settings);
    setWorkingDirectory(getInitialWorkingDirectory());
  }

  @Override
  public String getScheme() {
    return "hdfs";
  }

  @Override
  public URI getUri() {
    return uri == null ? super.getUri() : uri; // the constructor asks before there is one
  }
}
