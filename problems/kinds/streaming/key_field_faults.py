"""Finds a `sort` or a `partition` that names a field which its stage's keys do not have.

Such a problem runs, and Hadoop ignores the field. So this stops a problem from being verified or
published, and not from being loaded.
"""

from collections.abc import Iterable, Iterator

from core.jobs.keys import last_field
from problems.key_errors import fault
from problems.kinds.streaming.chains import as_last_job
from problems.kinds.streaming.stage import Stage
from problems.kinds.streaming.stage_faults import Complaints


def key_field_faults(stages: Iterable[Stage]) -> Iterator[str]:
    for number, stage in enumerate(stages):
        found = dict(key_field_complaints(stage))
        for key, complaint in found.items():
            yield fault(("stage", number, *key), complaint)
        if stage.chain:
            for key, complaint in key_field_complaints(as_last_job(stage)):
                if key not in found:
                    yield fault(("stage", number, "chain", "last", *key), complaint)


def key_field_complaints(stage: Stage) -> Complaints:
    for key, options in (("sort", stage.sort), ("partition", stage.partition)):
        if options and (complaint := _outside_the_key(stage, last_field(options))):
            yield (key,), complaint


def _outside_the_key(stage: Stage, field: int) -> str | None:
    keys = stage.keys
    if field > keys.key_fields:
        return (
            f"it uses field {field}, but `key_fields` is {keys.key_fields}, and Hadoop looks only "
            f"at the key. Set `key_fields = {field}`."
        )
    is_cut_again = stage.combiner and keys.separator == keys.reducer_separator
    if is_cut_again and field > keys.reducer_key_fields:
        return (
            f"it uses field {field}, but `reducer_key_fields` is {keys.reducer_key_fields}, which "
            f"shortens the keys that the combiner prints. Set `reducer_key_fields = {field}`."
        )
    return None
