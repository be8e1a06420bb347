"""Finds faults in how a streaming problem's stages fit together, and fit its datasets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from core.text.display import listed
from problems.key_errors import Key, fault, name_faults, nearest
from problems.kinds.streaming.stage import Stage

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingDataset, StreamingManifest


def pipeline_faults(manifest: StreamingManifest) -> Iterator[str]:
    yield from name_faults("stage", manifest.stage_names)
    roles = manifest.roles
    for script in manifest.rules.script:
        if script not in roles:
            advice = nearest(script, roles)
            yield fault(("rules", "script", script), f"no stage uses this script.{advice}")
    for number in range(len(manifest.stage)):
        yield from _stage_faults(manifest, number)
    if manifest.stage and not roles:
        yield fault(("stage",), "every script is supplied, so students have nothing to write.")
    for number, dataset in enumerate(manifest.dataset):
        yield from _dataset_faults(manifest, ("dataset", number), dataset)


def _stage_faults(manifest: StreamingManifest, number: int) -> Iterator[str]:
    """Finds one stage's faults. Each function that it calls gives a key and a complaint."""
    stage = manifest.stage[number]
    complaints = [
        *_shape(stage),
        *_scripts(manifest, stage),
        *_sources(manifest, number),
        *_repeat(manifest, number),
    ]
    for key, complaint in complaints:
        yield fault(("stage", number, *key.split(".", 1)), complaint)


def _dataset_faults(
    manifest: StreamingManifest, key: Key, dataset: StreamingDataset
) -> Iterator[str]:
    names = Counter([*dataset.input_names, *manifest.stage_names])
    for name in dict.fromkeys(dataset.input_names):
        if names[name] > 1:
            yield fault((*key, "input"), f"`{name}` also names a stage or an input. Rename one.")
    scripts = [*manifest.roles, *manifest.supplied]
    for script in dataset.args:
        if script not in scripts:
            yield fault((*key, "args"), f"no stage uses {script}.{nearest(script, scripts)}")
    if dataset.threshold is not None and not any(stage.repeat for stage in manifest.stage):
        yield fault((*key, "threshold"), "no stage repeats. Remove it, or give a stage `repeat`.")


def _shape(stage: Stage) -> Iterator[tuple[str, str]]:
    if stage.reducer and stage.reducers == 0:
        yield "reducers", "with 0 the reducer never runs. Remove one of the two."
    if stage.combiner and not stage.reducer:
        yield "combiner", "a combiner needs a `reducer` as well."
    for key in ("sort", "partition"):
        if getattr(stage, key) and stage.reducer_count == 0:
            yield key, "a map-only stage has no shuffle. Add a `reducer`, or set `reducers`."


def _scripts(manifest: StreamingManifest, stage: Stage) -> Iterator[tuple[str, str]]:
    for key, named in (("args", stage.args), ("supplied", stage.supplied_scripts)):
        for script in named:
            if script not in stage.scripts:
                yield key, f"this stage has no script {script}.{nearest(script, stage.scripts)}"
    for script in stage.scripts:
        if script in manifest.supplied and script not in stage.supplied_scripts:
            yield "supplied", f"another stage supplies {script}. Supply it here too, or rename it."
        if script in manifest.helpers or script == stage.writes:
            yield "mapper", f"{script} also names a helper or a written file. Rename one of them."


def _sources(manifest: StreamingManifest, number: int) -> Iterator[tuple[str, str]]:
    mapper = manifest.stage[number].mapper
    if isinstance(mapper, str):
        return
    earlier = manifest.stage_names[:number]
    for source in mapper:
        lacking = [each for each in manifest.dataset if source not in each.input_names]
        if source not in earlier and lacking:
            yield (
                f"mapper.{source}",
                "this is neither an earlier stage nor an input of "
                f"{listed([each.name for each in lacking])}."
                f"{nearest(source, [*earlier, *lacking[0].input_names])}",
            )


def _repeat(manifest: StreamingManifest, number: int) -> Iterator[tuple[str, str]]:
    repeat = manifest.stage[number].repeat
    if repeat is None:
        return
    written = [stage.writes for stage in manifest.stage[:number] if stage.writes]
    for dataset in manifest.dataset:
        sources = list(manifest.mappers_of(number, dataset))
        known = [*sources, *written, *manifest.side_files_of(dataset)]
        if repeat.feeds not in known and (repeat.feeds or len(sources) > 1):
            yield "repeat.feeds", f"name what each round's output replaces: {listed(known, 'or')}."
            return
