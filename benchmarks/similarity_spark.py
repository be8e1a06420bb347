"""Plants disguised copies in model-written, model-labelled classes of Spark programs."""

import random
import sys
from collections.abc import Callable, Mapping

from benchmarks.common import at_least, run_parts, target
from benchmarks.disguises.java.tree import Work
from benchmarks.disguises.spark.python import PYSPARK_DISGUISES
from benchmarks.disguises.spark.scala import SCALA_DISGUISES
from benchmarks.planting import Class, load_class
from benchmarks.similarity import accuracy

Disguises = Mapping[str, Callable[[Work, random.Random], Work]]

CLASSES: dict[str, Disguises] = {
    "bike-stations": PYSPARK_DISGUISES,
    "bike-stations-scala": SCALA_DISGUISES,
    "mean-ratings": PYSPARK_DISGUISES,
}


def copies_in(honest: Class, disguises: Disguises, name: str) -> Class:
    """Makes disguised copies of half the authors' work, by the author who was copied."""
    rng = random.Random(name)
    copied = rng.sample(sorted(honest), len(honest) // 2)
    return {author: disguises[name](honest[author], rng) for author in copied}


def detection() -> bool:
    scores = []
    for slug, disguises in CLASSES.items():
        honest = load_class(slug)
        title = f"{slug}: {len(honest)} + {len(honest) // 2}"
        print(f"\n{title:<36} ours  honest flagged")
        for name in disguises:
            scores.append(accuracy(name, honest, copies_in(honest, disguises, name), rivals=()))
    most = 100 * max(wrong for _, wrong in scores)
    met = at_least("least share found", min(found for found, _ in scores), 0.92)
    return met & target("most honest pairs flagged, under 0.5%", most, most < 0.5)


if __name__ == "__main__":
    sys.exit(not run_parts(detection))
