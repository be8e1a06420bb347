"""Compares an output with the expected one, in memory that does not grow with either.

Start at `diff.compare`. `rows` says when two rows are the same, `matching` finds those that have no
partner, and `order` those that are out of place. Under a tolerance one row may fit several:
`sorted_walk` pairs the easy cases, and `pairing` the rest, with `neighbours` and `grid`.
"""
