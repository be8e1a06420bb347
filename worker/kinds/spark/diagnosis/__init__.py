"""Finds out why a Spark program failed, from what it did and from experiments on it."""
