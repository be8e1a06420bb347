"""Puts Scala into Python's syntax tree, of which the normal form is then made. It runs in a jail.

Only the flow of values has to survive, so types are dropped and the result is never run.
"""
