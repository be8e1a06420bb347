"""Words a column that is not there, with the real one that was probably meant."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from core.text.display import listed
from worker.kinds.spark.wording import as_code

_MOST_LISTED = 12
_LEAST_LIKENESS = 60
_NAME = re.compile(r"(?:`(?:[^`]|``)*`|[^,`])+")
_NUMBERED = re.compile(r"_c\d+")
_AGGREGATE = re.compile(r"\w+\(.*\)")


def split_names(text: str) -> list[str]:
    """Reads Spark's list of columns, such as "`o`.`city`, `total`"."""
    return [name.strip().replace("`", "") for name in _NAME.findall(text) if name.strip()]


def no_such_column(name: str, columns: Sequence[str], are_all: bool = True, where: str = "") -> str:
    """Says that a column is not there. Without `are_all`, `columns` are only the nearest ones."""
    sentences = [f"There is no column {as_code(name)}{where}."]
    if columns and all(_NUMBERED.fullmatch(each.rpartition(".")[2]) for each in columns):
        sentences.append(
            "The columns are only numbered, from `_c0`, as they are when a CSV file is read "
            "without the option `header` or a schema."
        )
        return " ".join(sentences)
    nearest = _nearest(name, columns)
    if nearest == name and "." in name:
        sentences.append(
            "A dot in a name means a field within a column: put the name in backticks."
        )
    elif nearest:
        sentences.append(f"Did you mean {as_code(nearest)}?")
        if _AGGREGATE.fullmatch(nearest):
            sentences.append("An aggregate gets such a name unless it is given an `alias`.")
    if len(columns) == 1 and re.search(r"[,;\t|]", columns[0]):
        sentences.append("The whole header is one column, so check the option `sep`.")
    elif columns and [nearest] != list(columns):
        names = [as_code(each) for each in columns[:_MOST_LISTED]]
        if len(columns) > _MOST_LISTED or not are_all:
            names.append("perhaps more")
        sentences.append(f"At that point it has {listed(names)}.")
    return " ".join(sentences)


def _nearest(name: str, columns: Sequence[str]) -> str | None:
    """Finds the likest column, whatever table's name is before it or aggregate around it."""
    holding = [each for each in columns if each.lower().endswith(f"({name.lower()})")]
    if name in columns or holding:
        return name if name in columns else holding[0]
    found = process.extractOne(
        name, columns, scorer=fuzz.ratio, processor=_bare, score_cutoff=_LEAST_LIKENESS
    )
    return found[0] if found else None


def _bare(name: str) -> str:
    return name.rpartition(".")[2].strip().lower()
