"""Ways to hide a copied Java program: each turns its files into others that behave the same.

They are made for the benchmark's programs, and are not sound for Java at large.
"""

import random
from collections.abc import Callable

from benchmarks.disguises.java.members import change_driver, change_files, reorder_members
from benchmarks.disguises.java.statements import add_dead_statements, add_temporaries, rephrase
from benchmarks.disguises.java.surface import change_imports, reformat, rename
from benchmarks.disguises.java.tree import Work

__all__ = ["JAVA_DISGUISES", "Disguise"]

Disguise = Callable[[Work, random.Random], Work]


def _disguise(*steps: Disguise) -> Disguise:
    """Takes the steps in order, renames, and lays the result out afresh with other comments."""

    def apply(work: Work, rng: random.Random) -> Work:
        for step in (*steps, rename, reformat):
            work = step(work, rng)
        return work

    return apply


_EACH_POINT = (change_driver, change_files, reorder_members, change_imports, add_dead_statements)

JAVA_DISGUISES: dict[str, Disguise] = {
    "other names, comments and layout": _disguise(),
    "and other imports": _disguise(change_imports),
    "and members reordered": _disguise(reorder_members),
    "and dead statements": _disguise(add_dead_statements),
    "and split or joined files": _disguise(change_files),
    "and another driver": _disguise(change_driver),
    "all of those": _disguise(*_EACH_POINT),
    "all, rephrased, with temporaries": _disguise(*_EACH_POINT, rephrase, add_temporaries),
}
