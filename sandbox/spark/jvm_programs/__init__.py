"""Scala and Java programs in Spark's JVM.

The Java classes here are part of the launcher. `scalac` drives Spark's Scala compiler, and `older`
stands in for what Scala 2.12 and Spark 1 and 2 had. `support.py` builds those two.
"""
