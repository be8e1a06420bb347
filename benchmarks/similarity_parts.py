"""Has authors of the model-written classes copy just one script or class, and looks for them."""

import sys

from benchmarks.common import at_least, run_parts
from benchmarks.planting import load_class, with_parts_copied
from benchmarks.similarity import ROWS, ours, written

ROUNDS = 4
_STAGES = [f"{phase}_{stage}.py" for stage in (1, 2, 3) for phase in ("mapper", "reducer")]


def _found(slug: str, parts: list[str], count: int) -> bool:
    """Prints how many copies of each part rank in the first rows, and how many are flagged."""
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
    return at_least("share in the first rows", found / (len(parts) * ROUNDS * count), 0.92)


def python() -> bool:
    met = _found("strike-rate", ["mapper.py", "reducer.py"], 15)
    return met & _found("negative-reviews", _STAGES, 10)


def java() -> bool:
    met = _found("flight-delays", ["Mapper", "Reducer"], 15)
    return met & _found("inverted-index", ["Mapper", "Reducer"], 5)


if __name__ == "__main__":
    sys.exit(not run_parts(python, java))
