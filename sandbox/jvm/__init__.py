"""What the JVMs for Hadoop and for Spark share: records, the compiler and the jail's files."""
