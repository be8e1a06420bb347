package mapgrade;

import java.net.URI;

/** Leads `dbfs:/`, with which paths on Databricks begin, to the jail's files. */
public class DatabricksFiles extends JailedFiles {
  private static final URI ROOT = URI.create("dbfs:///");

  @Override
  public String getScheme() {
    return ROOT.getScheme();
  }

  @Override
  public URI getUri() {
    return ROOT;
  }
}
