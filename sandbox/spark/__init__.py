"""Apache Spark in local mode, in the jail for whole programs.

`running` takes a `request` and gives a `reply`. The `jail` holds a JVM, whose `launcher` serves
the requests, and the Python processes whose code is `inside`. `install` builds the launcher, and
applies the `patches` to a few of Spark's classes.
"""
