"""Has authors of the model-written classes copy just one script or class, and looks for them."""

import sys

from benchmarks.common import at_least, run_parts
from benchmarks.planting import load_class, with_parts_copied
from benchmarks.similarity import ROWS, ours, written

ROUNDS = 4


def _found(slug: str, parts: list[str], count: int) -> float:
    """Prints how many copies of each part rank in the first rows, and how many are flagged.

    Gives the share of them all that rank there.
    """
    honest = load_class(slug)
    title = f"{slug}: {ROUNDS} x {count} copies"
    print(f"\n{title:<36}first {ROWS}  flagged  honest flagged")
    found = 0
    for part in parts:
        ranked = flagged = accused = 0
        for seed in range(ROUNDS):
            authors, copies = with_parts_copied(honest, part, count, seed)
            with written(authors) as folder:
                pairs = {frozenset((p["a"], p["b"])): p["flagged"] for p in ours(folder).pairs}
            ranked += len(copies.intersection(list(pairs)[:ROWS]))
            flagged += sum(pairs[pair] for pair in pairs if pair in copies)
            accused += sum(pairs[pair] for pair in pairs if pair not in copies)
        innocent = accused / ROUNDS / (len(honest) * (len(honest) - 1) / 2 - count)
        print(f"{part:<36}{ranked:>8}{flagged:>9}{innocent:>16.2%}")
        found += ranked
    return found / (len(parts) * ROUNDS * count)


def _is_met(*shares: float) -> bool:
    return at_least("least share in the first rows", min(shares), 0.92)


def python() -> bool:
    # These mostly pass lines on, in a few lines that many write alike. So they have no target.
    _found("negative-reviews", ["mapper_2.py", "reducer_2.py", "mapper_3.py"], 10)
    return _is_met(
        _found("negative-reviews", ["mapper_1.py", "reducer_1.py", "reducer_3.py"], 10),
        _found("strike-rate", ["mapper.py", "reducer.py"], 15),
    )


def java() -> bool:
    return _is_met(
        _found("flight-delays", ["Mapper", "Reducer"], 15),
        _found("inverted-index", ["Mapper", "Reducer"], 5),
    )


if __name__ == "__main__":
    sys.exit(not run_parts(python, java))
