"""Reads students' Java. It runs only in a jail, on the Python that Mapgrade runs on."""
