"""The process outside a whole program's jail, which starts it and holds it to its limits.

Every jail pays for its start, so it imports only small modules of the standard library.
"""
