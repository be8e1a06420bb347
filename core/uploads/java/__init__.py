"""Finds a Java program among the files of an upload, by searching their text."""
