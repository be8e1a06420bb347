"""Compiles and runs a Java program on Hadoop's local mode, in a jail for whole programs."""
