"""The engine that runs Apache Hadoop Streaming in a warm JVM."""
