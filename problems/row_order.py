"""How much of the order of an output's rows a problem can ask for.

With several reducers, a hash of each key picks the part file of a row. Keys are the student's own
choice, so two right answers may hold their rows in different parts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.jobs.keys import KeyRules, key_ranges, last_field


@dataclass(frozen=True)
class RowOrder:
    kind: Literal["exact", "any", "within_parts"]
    parts: int = 1
    """How many part files were joined to make the expected output."""
    group_fields: int = 0
    """In a secondary sort, how many fields at the start of a key name its group. Otherwise 0."""
    separators: tuple[str, ...] = ()
    """What the stage puts between the fields of a key or of a row."""
    has_sort: bool = True
    """False in a stage such as a join, which sets only `partition`. Its groups have no order."""


def order_after_reducers(keys: KeyRules, reducers: int) -> RowOrder:
    """Several reducers promise an order only if their stage sets one up."""
    if reducers == 1:
        return RowOrder("exact")
    group_fields = _group_fields(keys)
    if not keys.sort and not group_fields:
        return RowOrder("any", reducers)
    separators = (keys.separator, keys.reducer_input_separator, keys.output_separator)
    return RowOrder("within_parts", reducers, group_fields, separators, bool(keys.sort))


def order_after_mappers(sources: Sequence[RowOrder]) -> RowOrder:
    """A map-only stage passes on the order of what it reads, one source after another."""
    if len(sources) == 1:
        return sources[0]
    kinds = {source.kind for source in sources}
    parts = sum(source.parts for source in sources)
    if "any" in kinds:
        return RowOrder("any", parts)
    if "within_parts" in kinds:
        return RowOrder("within_parts", parts, has_sort=all(each.has_sort for each in sources))
    return RowOrder("exact")


def _group_fields(keys: KeyRules) -> int:
    """A secondary sort partitions by the start of the key, and sorts by the rest of it too."""
    if not keys.partition or any(each.last is None for each in key_ranges(keys.partition)):
        return 0
    partitioned = last_field(keys.partition)
    sorted_to = max(each.last or keys.key_fields for each in key_ranges(keys.sort or ""))
    return partitioned if partitioned < min(sorted_to, keys.key_fields) else 0
