"""Matches the students of a class list with known people, and plans and writes the changes."""
