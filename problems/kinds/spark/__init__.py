"""Spark problems: a whole program in Python, Scala or Java, run as `spark-submit` runs it."""
