"""Finds why an mrjob job failed, and says it in terms of its steps and methods."""
