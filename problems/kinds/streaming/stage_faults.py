"""Finds what is wrong with one stage, whether a problem or a student wrote it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from core.text.display import listed
from problems.key_errors import Key, nearest
from problems.kinds.streaming.stage import Stage
from problems.kinds.streaming.variables import why_not_settable

Complaints = Iterator[tuple[Key, str]]
"""Each fault, with the way to its key from the table that was looked at."""


def stage_complaints(stage: Stage) -> Complaints:
    """Finds the faults between a stage's own keys."""
    yield from shape_complaints(stage)
    yield from unknown_scripts(stage, "args", stage.args)
    yield from variable_complaints(stage.env)
    if stage.saves and stage.saves == stage.writes:
        yield ("saves",), "`writes` has the same name. Rename one of them."


def shape_complaints(stage: Stage) -> Complaints:
    if stage.reducer and stage.reducers == 0:
        yield ("reducers",), "with 0 the reducer never runs. Remove one of the two."
    if stage.combiner and not stage.reducer:
        yield ("combiner",), "a combiner needs a `reducer` as well."
    for key in ("sort", "partition"):
        if getattr(stage, key) and stage.reducer_count == 0:
            yield (key,), "a map-only stage has no shuffle. Add a `reducer`, or set `reducers`."


def unknown_scripts(stage: Stage, key: str, named: Collection[str]) -> Complaints:
    """Finds the scripts that a key names, and that the stage does not run."""
    for script in named:
        if script not in stage.scripts:
            yield (key,), f"this stage has no script {script}.{nearest(script, stage.scripts)}"


def variable_complaints(env: Mapping[str, str]) -> Complaints:
    for name in env:
        if reason := why_not_settable(name):
            yield ("env", name), reason


def feeds_complaints(stage: Stage, sources: Sequence[str], files: Sequence[str]) -> Complaints:
    """Finds a loop that does not say which of its sources or side files each round replaces."""
    if stage.repeat is None:
        return
    feeds = stage.repeat.feeds
    known = list(dict.fromkeys([*sources, *files]))
    if feeds not in known and (feeds or len(sources) > 1):
        yield ("repeat", "feeds"), f"name what each round's output replaces: {listed(known, 'or')}."
