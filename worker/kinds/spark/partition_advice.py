"""Says where to look in a program whose answer goes by the partitions, if no line is proved."""

from core.text.display import listed
from worker.kinds.spark.program_text import SparkText

RULE = (
    "How rows are divided among partitions depends on the cluster and on the data's size, and the "
    "answer must not."
)

_WHAT_TO_LOOK_FOR = (
    "Look for work that is done once for each partition, for a combining function whose result "
    "depends on the grouping, for an order of rows that no sort has made, and for ties in a sort."
)
_SEE_PARTITIONS = (
    "mapPartitions",
    "mapPartitionsWithIndex",
    "sortWithinPartitions",
    "glom",
    "monotonically_increasing_id",
    "zipWithUniqueId",
    "collect_list",
    "collect_set",
    "dropDuplicates",
    "first",
    "last",
    "limit",
    "take",
    "reduce",
    "reduceByKey",
    "fold",
    "foldByKey",
    "aggregate",
    "aggregateByKey",
    "combineByKey",
)
"""Calls that a wrong use makes go by the partitions, the likeliest first."""
_MOST_LISTED = 4


def advice_for(text: SparkText) -> str:
    """Gives the rule and what to look for, with the program's own calls of that sort."""
    calls = [
        f"`{name}` ({text.words_for(place)})"
        for name in _SEE_PARTITIONS
        for place in text.places(rf"\b{name}\s*[({{]")[:_MOST_LISTED]
    ]
    if not calls:
        return f"{RULE} {_WHAT_TO_LOOK_FOR}"
    return f"{RULE} {_WHAT_TO_LOOK_FOR} Worth a look: {listed(calls[:_MOST_LISTED])}."
