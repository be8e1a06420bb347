"""Plants disguised copies in model-written, model-labelled classes, and times large classes."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.common import run_parts, target
from benchmarks.disguises import DISGUISES
from benchmarks.planting import BROKEN, CLASSES, RENAME, Class, load_class, planted
from benchmarks.rivals import ranked_by

COPY = "copy-of-"
ROWS = 50


@dataclass(frozen=True)
class Result:
    pairs: list[dict[str, Any]]
    seconds: float
    megabytes: float


@contextmanager
def written(authors: Class) -> Iterator[Path]:
    """Writes a class into a temporary folder, with a folder for each author."""
    with tempfile.TemporaryDirectory() as folder:
        for author, scripts in authors.items():
            Path(folder, author).mkdir()
            for name, text in scripts.items():
                Path(folder, author, name).write_text(text, encoding="utf-8")
        yield Path(folder)


def ours(folder: Path) -> Result:
    """Runs and measures `mapgrade similarity` on a class."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "mapgrade", "similarity", str(folder), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        pairs = json.load(process.stdout)["pairs"]  # type: ignore[arg-type]
        usage = os.wait4(process.pid, 0)[2]
    return Result(pairs, time.perf_counter() - started, usage.ru_maxrss / 1024)


def accuracy(
    label: str, honest: Class, copies: Class, rivals: Sequence[str] = ("compare50", "copydetect")
) -> tuple[float, float]:
    """The share of the copies that we flag and rank in the first rows, and of the honest pairs."""

    def found(pairs: list[tuple[str, str]]) -> int:
        return sum(COPY + a == b or COPY + b == a for a, b in pairs[:ROWS])

    with written(honest | {COPY + author: copy for author, copy in copies.items()}) as folder:
        flagged = [(pair["a"], pair["b"]) for pair in ours(folder).pairs if pair["flagged"]]
        others = [found(ranked_by(tool, folder, ROWS)) for tool in rivals]
    size = len(honest) + len(copies)
    accused = sum(a.removeprefix(COPY) != b.removeprefix(COPY) for a, b in flagged)
    innocent = accused / (size * (size - 1) / 2 - len(copies))
    columns = "".join(f"{count:>{11 + at}}" for at, count in enumerate(others))
    print(f"{label:<36}{found(flagged):>5}{columns}{innocent:>16.2%}")
    return found(flagged) / len(copies), innocent


def small_classes(honest: Class) -> None:
    for size, classes in ((5, 40), (10, 20), (20, 10)):
        rng = random.Random(size)
        accused = 0
        for _ in range(classes):
            with written(dict(rng.sample(sorted(honest.items()), size))) as folder:
                accused += sum(pair["flagged"] for pair in ours(folder).pairs)
        pairs = classes * size * (size - 1) // 2
        print(f"{classes} honest classes of {size}: {accused} of {pairs} pairs flagged")


def large_class(honest: Class, size: int, textbook_share: float) -> Class:
    """Makes a class for timing, mixed and mutated so that no two scripts are the same."""
    rng = random.Random(size)
    works = list(honest.values())

    def mutated(text: str, rate: float) -> str:
        def other(number: re.Match[str]) -> str:
            return str(rng.randrange(1, 500)) if rng.random() < rate else number[0]

        return RENAME(re.sub(r"(?<=[ \[(])\d+\b", other, text), rng)

    authors = {}
    for number in range(size):
        if number < size * textbook_share:
            scripts = {name: mutated(text, 0.03) for name, text in works[0].items()}
        else:
            scripts = {name: mutated(rng.choice(works)[name], 0.5) for name in works[0]}
        authors[f"author-{number}"] = scripts
    return authors


def _speed(honest: Class, textbook_share: float) -> bool:
    with written(large_class(honest, 1000, textbook_share)) as folder:
        usual = ours(folder)
        started = time.perf_counter()
        ranked_by("compare50", folder, ROWS)
        rival = time.perf_counter() - started
    with written(large_class(honest, 10_000, textbook_share)) as folder:
        large = ours(folder)
    print(
        f"\n{textbook_share:.0%} textbook answers. 1,000 authors: {usual.seconds:.1f} s, "
        f"compare50 {rival:.1f} s. 10,000: {large.seconds:.1f} s, {large.megabytes:.0f} MB"
    )
    growth = large.seconds / usual.seconds
    return (
        target("our time over compare50's, under 1", usual.seconds / rival, usual.seconds < rival)
        & target("ten times the class, under 15 times the time", growth, growth < 15)
        & target("memory in GB, under 2", large.megabytes / 1024, large.megabytes < 2048)
    )


def detection() -> bool:
    scores = []
    for slug, count in (("strike-rate", 25), ("negative-reviews", 14)):
        honest = load_class(slug)
        title = f"{slug}: {len(honest)} + {count} copies"
        print(f"\n{title:<36} ours  compare50  copydetect  honest flagged")
        scores += [
            accuracy(name, honest, planted(honest, name, count)) for name in (*DISGUISES, BROKEN)
        ]
        if (CLASSES / f"{slug}-copies").exists():
            scores.append(accuracy("rewritten one by one", honest, load_class(f"{slug}-copies")))
    small_classes(load_class("strike-rate"))
    least = min(found for found, _ in scores)
    most = 100 * max(wrong for _, wrong in scores)
    met = target("least share found, at least 0.92", least, least >= 0.92)
    return met & target("most honest pairs flagged, under 0.5%", most, most < 0.5)


def speed() -> bool:
    return _speed(load_class("strike-rate"), 0) & _speed(load_class("strike-rate"), 0.5)


if __name__ == "__main__":
    sys.exit(not run_parts(detection, speed))
