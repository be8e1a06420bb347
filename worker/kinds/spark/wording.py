"""Pieces of the messages about a crash. What they quote came out of a jail, and may be any text."""

import re

from core.text.display import one_row
from sandbox.program_jail.setup import HOME

LONGEST_MESSAGE = 400
WHERE_INPUTS_ARE = (
    "Take the paths of the inputs from the program's arguments. Data files that you upload do not "
    "reach it, so keep any short list of your own in the code."
)
_LONGEST_CODE = 120
_SCHEME = re.compile(r"^(?:file|hdfs):(?://[^/]*)?")


def clipped(text: str, most: int = LONGEST_MESSAGE) -> str:
    """Puts a text on one line, and cuts it short."""
    line = " ".join(text.split())
    return one_row(line[:most]) + ("…" if len(line) > most else "")


def as_code(text: str) -> str:
    """Quotes a name, a path or a value. Its spaces stay, since one may be the whole mistake."""
    code = one_row(text[:_LONGEST_CODE]).replace("`", "'")
    return f"`{code}…`" if len(text) > _LONGEST_CODE else f"`{code or ' '}`"


def path_missing(path: str) -> str:
    return f"There is nothing to read at {_as_written(path)}. {WHERE_INPUTS_ARE}"


def path_taken(path: str) -> str:
    return (
        f"It wrote to {_as_written(path)}, which was there already. Spark makes that folder "
        "itself, so do not make it first, and write to it only once."
    )


def _as_written(path: str) -> str:
    """Takes away what Spark adds to a path."""
    return as_code(_SCHEME.sub("", path).removeprefix(f"{HOME}/"))
