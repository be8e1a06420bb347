"""Reads scripts from inside a jail, where a hostile one can exhaust only the jail's limits.

This package runs on the problem's Python, so it keeps to Python 3.8 and the standard library.
"""
