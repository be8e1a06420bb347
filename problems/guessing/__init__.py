"""Guesses a problem from a folder that has no `problem.toml`: by names, and by searching text."""
