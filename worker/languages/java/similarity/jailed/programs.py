"""Prints one line of features for each line of stdin, which holds a program's files.

Scala's reader uses it too: its comments, strings and names are near enough to Java's.
"""

import gc
import json
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from worker.languages.jailed.features import NamedPart, Trait, print_features
from worker.languages.java.jailed.tokens import Token, tokens_of

from .surface import surface_of

# Recovering from syntax errors can take minutes. The timer's signal ends the reader even in native
# code, and the rest of the class then goes to a new one.
CPU_SECONDS = 10

NormalForm = Callable[
    [Sequence[Sequence[Token]], bool, int], tuple[dict[int, int] | None, list[NamedPart] | None]
]
"""Given a program's files, whether it is starter code, and the lines that each file is given."""


def read_programs(normal_form: NormalForm) -> None:
    gc.set_threshold(50_000)  # or each graph is walked many times while it is built
    for sources, is_starter, lines_per_file in map(json.loads, sys.stdin):
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        structure = parts = None
        runs: dict[int, int] = {}
        traits: dict[Trait, int] = {}
        with suppress(Exception):  # whatever one program does, the rest of the class is compared
            files = [list(tokens_of(source)) for source in sources]
            runs, traits = surface_of(files, lines_per_file)
            structure, parts = normal_form(files, is_starter, lines_per_file)
        print_features(structure, runs, traits, parts)
