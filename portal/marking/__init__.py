"""Marking by hand, feedback, and second looks."""
