"""What the inspectors of Java and Scala share: how names are judged, and how they answer."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

MAX_PER_FILE = 20
MAX_NAME = 200
JAVA_LANG = ("java", "lang")

Dotted = tuple[str, ...]
Breach = tuple[int, str, str] | tuple[int, str, str, str]
"""A line, the code of the rule that it breaks, the rule's word or the name that is refused, and
for a ban on Spark the name that is used."""


def answer_requests(breaches_in: Callable[..., object]) -> None:
    """Answers each line of stdin, which holds a submission and its rules, with what breaks them."""
    for request in map(json.loads, sys.stdin):
        try:
            found = breaches_in(*request)
        except (MemoryError, RecursionError):
            found = None
        print(json.dumps(found), flush=True)


def first_breaches(plain: Iterable[Breach], banned: Iterable[tuple[int, str, str]]) -> list[Breach]:
    """Sorts a file's breaches, and keeps the first few."""
    on_spark = {(line, "forbidden", word, used) for line, word, used in banned}
    return sorted({*plain, *on_spark})[:MAX_PER_FILE]


def refused_names(names: Iterable[tuple[int, Dotted]], allowed: Sequence[str]) -> Iterator[Breach]:
    """Finds the full names that are not allowed, each at its first line."""
    prefixes = [tuple(name.strip(".").split(".")) for name in allowed]
    reported = set()
    for line, name in names:
        package = package_of(name)
        shown = ".".join(name[: len(package) + 1])[:MAX_NAME]
        is_allowed = package == JAVA_LANG or any(name[: len(each)] == each for each in prefixes)
        if not is_allowed and shown not in reported:
            reported.add(shown)
            yield line, "import", shown


def package_of(name: Dotted) -> Dotted:
    return tuple(takewhile(lambda part: part[:1].islower(), name))


def contains(name: Dotted, parts: Dotted) -> bool:
    return any(name[at : at + len(parts)] == parts for at in range(len(name)))
