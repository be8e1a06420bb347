"""What runs in the student's process once it imports mrjob, as the package `mrjob._mapgrade`.

The script is always started as its author would start it. Where it launches its job, this code
either describes the job or runs one of its tasks. None of it is a boundary: a script can undo all
of it and gain nothing. It keeps to Python 3.8, and needs only the standard library and mrjob.
"""
