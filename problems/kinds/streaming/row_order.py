"""Works out how much of the order of its rows a streaming job promises.

With several reducers, a hash of each key picks the part file of a row. Keys are the student's own
choice, so two right answers may hold their rows in different parts.
"""

from collections.abc import Sequence

from core.jobs.keys import KeyRules, key_ranges, last_field
from problems.kinds.streaming.plan import Plan
from problems.row_order import RowOrder


def order_promised_by(plan: Plan) -> RowOrder:
    """Gives the order of rows that every right solution with this plan has."""
    order_of_input = RowOrder("exact")
    order = order_of_input
    by_stage: dict[str, RowOrder] = {}
    for number, stage in enumerate(plan.stages):
        if stage.reducer_count:
            order = order_after_reducers(stage.keys, stage.reducer_count)
        else:
            sources = plan.mappers_of(number, None)
            order = order_after_mappers([by_stage.get(each, order_of_input) for each in sources])
        by_stage |= dict.fromkeys(stage.source_names, order)
    return order


def order_after_reducers(keys: KeyRules, reducers: int) -> RowOrder:
    """Gives the order of a stage's output. Several reducers promise one only if it is set up."""
    if reducers == 1:
        return RowOrder("exact")
    group_fields = _group_fields(keys)
    if not keys.sort and not group_fields:
        return RowOrder("any", reducers)
    separators = (keys.separator, keys.reducer_input_separator, keys.output_separator)
    return RowOrder("within_parts", reducers, group_fields, separators, bool(keys.sort))


def order_after_mappers(sources: Sequence[RowOrder]) -> RowOrder:
    """Gives the order of a map-only stage's output: that of its sources, one after another."""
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
    """Counts the key fields that name a group in a secondary sort, or gives 0 if there is none.

    A secondary sort partitions by the start of the key, and sorts by the rest of it too.
    """
    if not keys.partition or any(each.last is None for each in key_ranges(keys.partition)):
        return 0
    partitioned = last_field(keys.partition)
    sorted_to = max(each.last or keys.key_fields for each in key_ranges(keys.sort or ""))
    return partitioned if partitioned < min(sorted_to, keys.key_fields) else 0
