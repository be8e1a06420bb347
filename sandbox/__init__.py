"""Runs programs that nobody trusts.

`jail` contains one program, which a `warden` holds to its limits from outside. `runtimes` finds
what programs run on, and `files` handles their data. `streaming` builds Hadoop Streaming jobs on
all of these, and none of them imports it.
"""
