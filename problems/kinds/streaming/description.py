"""What pages say of a streaming problem: the drawing of its stages, and its own sentences."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING

from core.text.display import counted, visible
from problems.description import Box, Flow, JobDescription, Note, ScriptColumn, Variations, Wording
from problems.kinds.streaming.stage import Stage

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingManifest

WORDING = Wording(
    kind_label="Hadoop Streaming: Python mappers and reducers",
    limited_unit="task",
    automatic_order="Automatic: as expected, but with several reducers only a sort counts.",
    misplaced_keys={"program": 'this is for a whole program. Add `kind = "java"`, or remove it.'},
    variations=Variations(
        heading="Order and splits",
        rule="An answer must stay right when a key’s values arrive in another order, and when the "
        "input is cut into more splits.",
        option="Also try other value orders and splits",
    ),
)


def describe_pipeline(manifest: StreamingManifest) -> JobDescription:
    """Draws each stage, and says in which stages each of a student's scripts runs."""
    stages = {role: _stages_of(manifest, role) for role in manifest.roles}
    return JobDescription(
        flows=[_stage_flow(manifest, number) for number in range(len(manifest.stage))],
        script_columns=[ScriptColumn("Stage", stages)],
        order_note=_order_note(manifest),
    )


def _stages_of(manifest: StreamingManifest, script: str) -> str:
    if script in manifest.helpers:
        return "helper"
    named_stages = zip(manifest.stage_names, manifest.stage, strict=True)
    return " ".join(name for name, stage in named_stages if script in stage.scripts)


def _order_note(manifest: StreamingManifest) -> str:
    order = manifest.row_order
    if order.kind == "within_parts":
        return "It does not matter which reducer gets a key."
    if order.kind == "exact" and manifest.keys_decide_order:
        return (
            "The part files are joined in order, so it matters which reducer gets each of your "
            "keys."
        )
    return ""


def _stage_flow(manifest: StreamingManifest, number: int) -> Flow:
    stage = manifest.stage[number]
    names = manifest.stage_names
    supplied = manifest.supplied

    def script_box(script: str, caption: str, is_last: bool = False) -> Box:
        if script in supplied:
            caption += ", supplied"
        notes = [Note(f"writes {stage.writes}")] if is_last and stage.writes else []
        return Box(caption, shlex.join([script, *stage.args.get(script, ())]), notes=notes)

    branches = []
    first_dataset = manifest.dataset[0] if manifest.dataset else None
    for source, mapper in manifest.mappers_of(number, first_dataset).items():
        data = Box("stage" if source in names else "dataset", source, is_data=True)
        branches.append([data, script_box(mapper, "map", is_last=not stage.reducer)])
    joined = []
    if stage.combiner:
        joined.append(script_box(stage.combiner, "combine"))
    if stage.reducer_count:
        joined.append(_shuffle_box(stage))
    if stage.reducer:
        caption = "reduce" if stage.reducer_count == 1 else f"{stage.reducer_count} reducers"
        joined.append(script_box(stage.reducer, caption, is_last=True))
    return Flow(branches, joined, f"Stage {names[number]}", _repeat_tag(manifest, stage))


def _shuffle_box(stage: Stage) -> Box:
    notes = []
    if stage.separator != "\t":
        notes.append(Note("fields end at", visible(stage.separator)))
    if stage.partition:
        notes.append(Note(f"partition {stage.partition}"))
    if stage.sort:
        notes.append(Note(f"sort {stage.sort}"))
    text = "by key" if stage.key_fields == 1 else f"by {stage.key_fields} key fields"
    return Box("shuffle", text, is_data=True, notes=notes)


def _repeat_tag(manifest: StreamingManifest, stage: Stage) -> str:
    repeat = stage.repeat
    if repeat is None:
        return ""
    times = counted(repeat.rounds, "time")
    if repeat.threshold is not None or any(each.threshold for each in manifest.dataset):
        times = f"up to {times}"
    return f"repeats {times}, replacing {repeat.feeds or 'its input'}"
