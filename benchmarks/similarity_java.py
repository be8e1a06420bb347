"""Plants disguised copies in model-written classes of Java, and times large classes."""

import random
import re
import sys

from benchmarks.common import at_least, run_parts, target
from benchmarks.disguises.java import JAVA_DISGUISES
from benchmarks.planting import BROKEN, Class, load_class, planted
from benchmarks.similarity import accuracy, ours, written
from benchmarks.similarity_jplag import MODES

COPIES = {"flight-delays": 16, "inverted-index": 6}
"""How many copies are planted in each class. Nothing is tuned to the second."""


def detection() -> bool:
    scores = []
    for slug, count in COPIES.items():
        honest = load_class(slug)
        title = f"{slug}: {len(honest)} + {count} copies"
        print(f"\n{title:<36} ours      JPlag    hardened  honest flagged")
        for name in (*JAVA_DISGUISES, BROKEN):
            scores.append(accuracy(name, honest, planted(honest, name, count), MODES))
    most = 100 * max(wrong for _, wrong in scores)
    met = at_least("least share found", min(found for found, _ in scores), 0.92)
    return met & target("most honest pairs flagged, under 0.5%", most, most < 0.5)


def large_class(honest: Class, size: int) -> Class:
    """Makes a class for timing, in which half of each program's numbers are changed."""
    rng = random.Random(size)
    works = list(honest.values())

    def other(number: re.Match[str]) -> str:
        return str(rng.randrange(500)) if rng.random() < 0.5 else number[0]

    return {
        f"author-{number}": {
            name: re.sub(r"(?<=[ \[(])\d+\b", other, text)
            for name, text in rng.choice(works).items()
        }
        for number in range(size)
    }


def speed() -> bool:
    seconds = []
    for size in (300, 3000):
        with written(large_class(load_class("flight-delays"), size)) as folder:
            result = ours(folder)
        print(f"{size:,} authors: {result.seconds:.1f} s, {result.megabytes:.0f} MB")
        seconds.append(result.seconds)
    growth = seconds[1] / seconds[0]
    return target("ten times the class, under 15 times the time", growth, growth < 15)


if __name__ == "__main__":
    sys.exit(not run_parts(detection, speed))
