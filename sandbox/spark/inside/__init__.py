"""The Python side of a Spark jail. It imports only the standard library and PySpark.

The JVM starts the `fork_server`, which imports PySpark once. Each run's `driver` is a copy of it,
and so is the daemon of its `workers`, for which Spark starts only a `relay`.
"""
