"""Turns a script into features, inside a jail. It keeps to the standard library."""
