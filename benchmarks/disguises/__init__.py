"""Ways to hide a copied script: each turns its text into another that behaves the same.

They are made for short streaming scripts, and are not sound for Python at large: they assume, for
one, that neighbouring statements do not reach the same object by different names.
"""

import ast
import random
from collections.abc import Callable

from benchmarks.disguises.branches import flip_comparisons, swap_branches
from benchmarks.disguises.dead import add_dead_statements
from benchmarks.disguises.guards import toggle_guards
from benchmarks.disguises.helpers import extract_helpers
from benchmarks.disguises.layout import reformat
from benchmarks.disguises.names import rename
from benchmarks.disguises.python2 import to_python2
from benchmarks.disguises.reorder import reorder
from benchmarks.disguises.strings import change_formats
from benchmarks.disguises.temporaries import add_temporaries
from benchmarks.disguises.tree import parse
from benchmarks.disguises.wrap import wrap_in_main

__all__ = ["DISGUISES", "disguise"]


def disguise(
    *steps: Callable[[ast.Module, random.Random], None],
) -> Callable[[str, random.Random], str]:
    """Rename, take the steps in order, and lay the result out afresh."""

    def apply(source: str, rng: random.Random) -> str:
        tree = parse(source)
        for step in (rename, *steps):
            step(tree, rng)
            ast.fix_missing_locations(tree)
        shebang = source.partition("\n")[0] + "\n" if source.startswith("#!") else ""
        return shebang + reformat(ast.unparse(tree), rng)

    return apply


DISGUISES: dict[str, Callable[[str, random.Random], str]] = {
    "renamed and reformatted": disguise(),
    "and reordered": disguise(reorder),
    "renamed, dead statements": disguise(add_dead_statements),
    "all, branches swapped, in main()": disguise(
        reorder, swap_branches, flip_comparisons, add_dead_statements, wrap_in_main
    ),
    "temporaries": disguise(add_temporaries),
    "other string formats": disguise(change_formats),
    "guards and helpers": disguise(toggle_guards, extract_helpers),
    "Python 2": disguise(to_python2),
}
