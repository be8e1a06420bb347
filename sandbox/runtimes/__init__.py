"""Finds and installs what programs run on: Python, the JDK, Hadoop's jars and Spark."""
