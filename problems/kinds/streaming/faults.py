"""Finds faults in how a streaming problem's stages fit together, and fit its datasets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from core.text.display import listed
from core.uploads.numbered import number_in
from problems.key_errors import Key, fault, name_faults, nearest
from problems.kinds.streaming.chain_faults import chain_complaints, optional_complaints
from problems.kinds.streaming.own_pipeline.allowance_faults import allowance_faults
from problems.kinds.streaming.stage import Stage
from problems.kinds.streaming.stage_faults import (
    Complaints,
    feeds_complaints,
    stage_complaints,
    unknown_scripts,
)

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingDataset, StreamingManifest


def pipeline_faults(manifest: StreamingManifest) -> Iterator[str]:
    yield from name_faults("stage", manifest.stage_names)
    scripts = manifest.students_scripts
    for script in manifest.rules.script:
        if script not in scripts:
            advice = nearest(script, scripts)
            yield fault(("rules", "script", script), f"no stage uses this script.{advice}")
    for number in range(len(manifest.stage)):
        for key, complaint in _stage_complaints(manifest, number):
            yield fault(("stage", number, *key), complaint)
    if manifest.stage and not scripts:
        yield fault(("stage",), "every script is supplied, so students have nothing to write.")
    if manifest.own_pipeline:
        yield from allowance_faults(manifest)
    for number, dataset in enumerate(manifest.dataset):
        yield from _dataset_faults(manifest, ("dataset", number), dataset)


def _stage_complaints(manifest: StreamingManifest, number: int) -> Complaints:
    stage = manifest.stage[number]
    yield from stage_complaints(stage)
    yield from chain_complaints(stage, manifest.stage[:number])
    yield from optional_complaints(stage, manifest.stage)
    yield from _scripts(manifest, stage)
    yield from _saves(manifest, number)
    yield from _sources(manifest, number)
    yield from _repeat(manifest, number)


def _dataset_faults(
    manifest: StreamingManifest, key: Key, dataset: StreamingDataset
) -> Iterator[str]:
    names = Counter([*dataset.input_names, *manifest.stage_names])
    for name in dict.fromkeys(dataset.input_names):
        if names[name] > 1:
            yield fault((*key, "input"), f"`{name}` also names a stage or an input. Rename one.")
    scripts = [*manifest.students_scripts, *manifest.supplied]
    for script in dataset.args:
        if script not in scripts:
            yield fault((*key, "args"), f"no stage uses {script}.{nearest(script, scripts)}")
    if dataset.threshold is not None and not any(stage.repeat for stage in manifest.stage):
        yield fault((*key, "threshold"), "no stage repeats. Remove it, or give a stage `repeat`.")


def _scripts(manifest: StreamingManifest, stage: Stage) -> Complaints:
    yield from unknown_scripts(stage, "supplied", stage.supplied_scripts)
    for script in stage.scripts:
        if script in manifest.supplied and script not in stage.supplied_scripts:
            complaint = f"another stage supplies {script}. Supply it here too, or rename it."
            yield ("supplied",), complaint
        if script in manifest.helpers or script == stage.writes:
            complaint = f"{script} also names a helper or a written file. Rename one of them."
            yield ("mapper",), complaint
        for name in sorted(manifest.side_file_names):
            if number_in(script, name) is not None:
                yield ("chain",), f"the side file {name} fits {script}. Rename one of them."


def _saves(manifest: StreamingManifest, number: int) -> Complaints:
    saves = manifest.stage[number].saves
    if saves is None:
        return
    if saves.endswith(".py"):
        yield ("saves",), 'a script could import it. Give it a name such as "count.txt".'
    for name in sorted(manifest.side_file_names):
        if name == saves or number_in(saves, name) is not None:
            yield ("saves",), f"`{name}` also names a side file. Rename one of them."


def _sources(manifest: StreamingManifest, number: int) -> Complaints:
    mapper = manifest.stage[number].mapper
    if isinstance(mapper, str):
        return
    earlier = manifest.stage_names[:number]
    for source in mapper:
        lacking = [each for each in manifest.dataset if source not in each.input_names]
        if source not in earlier and lacking:
            yield (
                ("mapper", source),
                "this is neither an earlier stage nor an input of "
                f"{listed([each.name for each in lacking])}."
                f"{nearest(source, [*earlier, *lacking[0].input_names])}",
            )


def _repeat(manifest: StreamingManifest, number: int) -> Complaints:
    stage = manifest.stage[number]
    if stage.repeat is None:
        return
    made = [name for earlier in manifest.stage[:number] for name in earlier.made_files]
    for dataset in manifest.dataset:
        sources = list(manifest.mappers_of(number, dataset))
        files = [*made, *manifest.side_files_of(dataset)]
        if found := list(feeds_complaints(stage, sources, files)):
            yield from found
            return
