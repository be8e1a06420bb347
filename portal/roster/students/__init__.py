"""Reads the rows of a class list as students, and reports those that are skipped or in doubt."""
