"""Finds the faults in a problem's `chain` and `optional`, which let submissions differ in shape."""

import re
from collections.abc import Sequence

from core.text.display import listed
from core.uploads.numbered import is_numbered
from problems.kinds.streaming.chains import as_last_job, later_mappers
from problems.kinds.streaming.stage import Stage, file_names_of
from problems.kinds.streaming.stage_faults import (
    Complaints,
    shape_complaints,
    unknown_scripts,
    variable_complaints,
)

_BESIDE_A_DIGIT = re.compile(r"[0-9]#|#[0-9]")


def chain_complaints(stage: Stage, earlier: Sequence[Stage]) -> Complaints:
    numbered = {key: name for key, name in file_names_of(stage) if is_numbered(name)}
    if stage.chain is None:
        for key in numbered:
            yield (key,), "`#` stands for a job's number in a chain. Add `chain`, or take it out."
        return
    patterns = [script for script in stage.scripts if is_numbered(script)]
    if not patterns:
        yield ("chain",), 'no script has a `#` for its job\'s number. Name one such as "map#.py".'
    elif len(later_mappers(stage)) > 1:
        complaint = (
            f"jobs after the first have one mapper, which could be "
            f"{listed(later_mappers(stage), 'or')}. Give exactly one of them a `#`."
        )
        yield ("mapper",), complaint
    for key, name in numbered.items():
        if _BESIDE_A_DIGIT.search(name):
            yield (key,), "a digit beside `#` would be read as part of the number. Rename it."
        if any(name in each.scripts for each in earlier):
            yield (key,), f"an earlier chain has {name} too. Give each chain its own names."
    if stage.repeat:
        yield ("repeat",), "a chain cannot repeat. Give the loop a stage of its own."
    if any(map(is_numbered, stage.supplied_scripts)):
        yield ("supplied",), "students write the scripts with `#`. List only those without one."
    for last_key, complaint in _last_job(stage):
        yield ("chain", "last", *last_key), complaint


def optional_complaints(stage: Stage, stages: Sequence[Stage]) -> Complaints:
    yield from unknown_scripts(stage, "optional", stage.optional)
    key = ("optional",)
    for script in stage.optional:
        if script in stage.mappers:
            yield key, "a job needs its mapper. To let students choose their jobs, use `chain`."
        elif script in stage.supplied_scripts:
            yield key, f"{script} is supplied, so it always runs. Remove one of the two."
        elif script == stage.reducer and stage.writes:
            yield key, f"{script} writes `{stage.writes}`, which later stages need. Use `saves`."
        elif any(script in each.scripts and script not in each.optional for each in stages):
            yield key, f"another stage needs {script}. Make it optional there too, or rename it."


def _last_job(stage: Stage) -> Complaints:
    assert stage.chain is not None
    job = as_last_job(stage)
    yield from unknown_scripts(stage, "args", stage.chain.last.args)
    yield from variable_complaints(stage.chain.last.env)
    of_every_job = dict(shape_complaints(stage))
    yield from ((key, text) for key, text in shape_complaints(job) if key not in of_every_job)
    if not job.has_countable_fields:
        yield (), "give it a one-character `separator`, or Hadoop miscounts key fields."
