"""Turns totals that may fall into counters that never do.

A total falls when a run is graded again or deleted. Prometheus would take that for a restart, and
count everything that is left as new.
"""

import fcntl
import json
from collections.abc import Callable, Mapping
from pathlib import Path

from core.storage.drafts import opened

_FILE = "counters.json"


def rising(folder: Path, read_totals: Callable[[], Mapping[str, float]]) -> dict[str, float]:
    """Gives the sum of each total's rises. The web servers share these in a file in the folder."""
    folder.mkdir(mode=0o700, exist_ok=True)
    with opened(folder) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # or an older reading could be stored after a newer one
        earlier, counters = _read(folder / _FILE)
        totals = dict(read_totals())
        risen = {
            name: counters.get(name, 0) + max(0, total - earlier.get(name, 0))
            for name, total in totals.items()
        }
        draft = folder / f"{_FILE}.new"
        try:
            draft.write_text(json.dumps([totals, risen]))
            draft.replace(folder / _FILE)
        except OSError:  # the disk is full, and what cannot be remembered could fall later
            return {name: counters.get(name, 0) for name in totals}
    return risen


def _read(file: Path) -> tuple[dict[str, float], dict[str, float]]:
    """Reads the totals as they last were, and the counters."""
    try:
        totals, counters = json.loads(file.read_text())
    except (FileNotFoundError, ValueError):
        return {}, {}
    return totals, counters
