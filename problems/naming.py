"""Makes names that `problem.toml` and addresses take, from names that people gave."""

import re
import unicodedata
from collections.abc import Container

_MAX_NAME = 50


def plain_name(text: str, if_empty: str) -> str:
    """Gives `cafe-menu` for "Café Menu!"."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:_MAX_NAME].strip("-") or if_empty


def free_name(stem: str, taken: Container[str], ending: str = "") -> str:
    """Gives the stem with its ending, and with a number between them if that name is taken."""
    name = f"{stem}{ending}"
    copies = 1
    while name in taken:
        copies += 1
        name = f"{stem}-{copies}{ending}"
    return name
