"""Copying a course into a new term."""
