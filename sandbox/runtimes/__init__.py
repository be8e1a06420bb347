"""Finds and installs what programs run on: Python, the JDK and Hadoop's jars."""
