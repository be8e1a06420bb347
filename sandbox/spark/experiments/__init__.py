"""Experiments on a PySpark program, which its driver starts before the program. They run in a jail.

One is asked for by its name, or by `name:file:line` if it changes the calls on one line. What it
finds goes out as notes, each of which says under `seen` what it is.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

from . import algebra, repairs, watching
from .calls import Note, Program, Site

_WHOLE_PROGRAM: dict[str, Callable[[Program], None]] = {
    "watch": watching.watch,
    "try-functions": algebra.try_functions,
}
_AT_SITES: dict[str, Callable[[Program, set[Site]], None]] = {
    "bind-early": repairs.bind_early,
    "keep-result": repairs.keep_results,
    "in-driver": repairs.run_in_driver,
    "gather-before": repairs.gather_before,
    "gather-after": repairs.gather_after,
}


def start(names: Sequence[str], own_folder: str, note: Callable[[Note], None]) -> None:
    """Sets up the named experiments, for the program whose files are in `own_folder`."""
    program = Program(own_folder, note)
    sites = defaultdict(set)
    for each in names:
        name, _, place = each.partition(":")
        if place:
            file, _, line = place.rpartition(":")
            sites[name].add(Site(file, int(line)))
        else:
            _WHOLE_PROGRAM[name](program)
    for name, its_sites in sites.items():
        _AT_SITES[name](program, its_sites)
