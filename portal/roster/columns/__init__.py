"""Finds the header row of a class list, and understands what its columns hold."""
