"""Builds Spark programs in Scala and Java, and describes their crashes."""
