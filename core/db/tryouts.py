"""Runs of a student's code on their own input."""
