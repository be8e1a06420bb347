"""Builds, runs, varies and explains Java MapReduce programs."""
