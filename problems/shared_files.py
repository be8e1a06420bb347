"""The files that a bundled problem takes from another, so that the library holds each only once.

This is a table in the code and not a key of `problem.toml`, so no other problem can reach outside
its folder. Once loaded, the files are the problem's own, and every copy of it has them.
"""

from collections.abc import Mapping
from pathlib import Path

from problems.problem import MANIFEST, STATEMENT

SHARES_DATA_WITH = {
    "movielens-favourites-java": "movielens-favourites",
    "movielens-top-ten-java": "movielens-top-ten",
}


def shareable(files: Mapping[str, Path]) -> dict[str, Path]:
    """Picks a problem's data, generator and validator: all that does not depend on its kind."""
    return {
        name: path
        for name, path in files.items()
        if name not in (MANIFEST, STATEMENT) and not name.startswith("solutions/")
    }
