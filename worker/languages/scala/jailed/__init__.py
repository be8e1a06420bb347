"""Reads students' Scala. It runs only in a jail, on the Python that Mapgrade runs on."""
