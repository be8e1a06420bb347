"""Draws one stage, of a problem or of a submission's plan."""

from __future__ import annotations

import shlex
from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from core.text.display import counted, listed, visible
from core.uploads.numbered import is_numbered
from problems.description import Box, Flow, Note
from problems.kinds.streaming.chains import later_mappers
from problems.kinds.streaming.stage import LastJob, Stage

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingManifest


def stage_flow(
    manifest: StreamingManifest,
    stage: Stage,
    name: str,
    mappers: Mapping[str, str],
    stage_names: Collection[str],
) -> Flow:
    """Draws a stage with its mapper for each source, which is a dataset's input or a stage."""
    supplied = manifest.supplied

    def script_box(script: str, caption: str, is_last: bool = False) -> Box:
        is_optional = script in stage.optional
        if script in supplied:
            caption += ", supplied"
        if is_optional:
            caption += ", optional"
        notes = [Note(f"writes {stage.writes}")] if is_last and stage.writes else []
        text = " ".join([script, *map(shlex.quote, stage.args.get(script, ()))])
        return Box(caption, text, notes=notes, is_optional=is_optional)

    branches = []
    for source, mapper in mappers.items():
        data = Box("stage" if source in stage_names else "dataset", source, is_data=True)
        branches.append([data, script_box(mapper, "map", is_last=not stage.reducer)])
    joined = []
    if stage.combiner:
        joined.append(script_box(stage.combiner, "combine"))
    if stage.reducer_count:
        joined.append(_shuffle_box(stage, names_reducers=not stage.reducer))
    if stage.reducer:
        caption = "reduce" if stage.reducer_count == 1 else f"{stage.reducer_count} reducers"
        joined.append(script_box(stage.reducer, caption, is_last=True))
    if stage.saves:
        joined.append(Box("saved for later stages", stage.saves, is_data=True))
    remarks = list(_chain_remarks(stage))
    if stage.env:
        remarks.append(f"Each script of this stage has {_variables(stage.env)} in its environment.")
    return Flow(branches, joined, f"Stage {name}", _tag(manifest, stage), remarks=remarks)


def _shuffle_box(stage: Stage, names_reducers: bool) -> Box:
    notes = []
    if stage.separator != "\t":
        notes.append(Note("fields end at", visible(stage.separator)))
    if stage.partition:
        notes.append(Note(f"partition {stage.partition}"))
    if stage.sort:
        notes.append(Note(f"sort {stage.sort}"))
    if names_reducers and stage.reducer_count > 1:
        notes.append(Note(f"into {stage.reducer_count} parts"))
    text = "by key" if stage.key_fields == 1 else f"by {stage.key_fields} key fields"
    return Box("shuffle", text, is_data=True, notes=notes)


def _tag(manifest: StreamingManifest, stage: Stage) -> str:
    if stage.chain:
        return f"a chain of up to {counted(stage.chain.most, 'job')}"
    repeat = stage.repeat
    if repeat is None:
        return ""
    times = counted(repeat.rounds, "time")
    if repeat.threshold is not None or any(each.threshold for each in manifest.dataset):
        times = f"up to {times}"
    return f"repeats {times}, replacing {repeat.feeds or 'its input'}"


def _chain_remarks(stage: Stage) -> Iterator[str]:
    chain = stage.chain
    if chain is None:
        return
    start = f", from {chain.first} on" if chain.first else ""
    mapper = f", with `{later_mappers(stage)[0]}`" if len(stage.mappers) > 1 else ""
    yield (
        f"You choose how many jobs. Write each job's number for `#`{start}. They run in that "
        f"order, and each reads the output of the one before{mapper}."
    )
    if settings := list(_last_settings(chain.last)):
        yield f"The last job has {listed(settings)}."
    if stage.saves:
        whose = "Each job's" if is_numbered(stage.saves) else "Only the last job's"
        yield f"{whose} output is saved."


def _last_settings(last: LastJob) -> Iterator[str]:
    for key, value in last.model_dump(exclude_unset=True).items():
        if key == "reducers":
            yield counted(value, "reducer")
        elif key == "maps":
            yield counted(value, "split")
        elif key == "env":
            yield f"{_variables(value)} in its environment"
        elif key == "args":
            yield from (f"`{script} {shlex.join(words)}`" for script, words in value.items())
        else:
            shown = visible(value) if key.endswith("separator") else value
            yield f"{key.replace('_', ' ')} `{shown}`"


def _variables(env: Mapping[str, str]) -> str:
    return listed([f"`{name}={value}`" for name, value in env.items()])
