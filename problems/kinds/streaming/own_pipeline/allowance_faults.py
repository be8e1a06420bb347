"""Finds what keeps a problem from letting students hand in a pipeline of their own."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from problems.key_errors import fault
from problems.kinds.streaming.own_pipeline.allowance import replaced_numbers

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingManifest

_REMOVE = "remove `own_pipeline`."


def allowance_faults(manifest: StreamingManifest) -> Iterator[str]:
    stages = manifest.stage
    replaced = replaced_numbers(stages)
    if not replaced:
        if stages:
            complaint = "every stage has a supplied script, so a student's own replace none."
            yield fault(("own_pipeline",), f"{complaint} Add a stage without one, or {_REMOVE}")
        return
    for number in range(replaced[0], replaced[-1]):
        if stages[number].is_fixed:
            complaint = "a student's own stages replace those before and after this one."
            advice = f"Put it first or last, or {_REMOVE}"
            yield fault(("stage", number, "supplied"), f"{complaint} {advice}")
    fixed_scripts = {script for stage in stages if stage.is_fixed for script in stage.scripts}
    for script in manifest.rules.script:
        if script not in fixed_scripts and script not in manifest.helpers:
            complaint = "students name their own scripts, and could rename this one."
            advice = f"Make it a rule for every script, or {_REMOVE}"
            yield fault(("rules", "script", script), f"{complaint} {advice}")
    if replaced[-1] < len(stages) - 1:
        yield from _needs_of_later_stages(manifest, replaced)


def _needs_of_later_stages(manifest: StreamingManifest, replaced: list[int]) -> Iterator[str]:
    """Finds what a supplied stage takes from replaced ones, beyond the last one's output."""
    gone = [manifest.stage_names[number] for number in replaced[:-1]]
    for number in replaced:
        for name in manifest.stage[number].made_files:
            complaint = f"a student's own stages leave no `{name}` for the supplied stage."
            yield fault(("stage", number), f"{complaint} Pass it on as output, or {_REMOVE}")
    for number in range(replaced[-1] + 1, len(manifest.stage)):
        for source in manifest.mappers_of(number, None):
            if source in gone:
                complaint = "a student's own pipeline need not have this stage."
                advice = f"Read only the last of the stages that it replaces, or {_REMOVE}"
                yield fault(("stage", number, "mapper", source), f"{complaint} {advice}")
