"""Faults in how a problem's stages fit together."""

from collections.abc import Iterator

from core.text.display import listed
from problems.key_errors import fault, nearest
from problems.manifest import Manifest, Stage


def stage_faults(manifest: Manifest) -> Iterator[str]:
    for number, stage in enumerate(manifest.stage):
        for key, complaint in (
            *_shape(stage),
            *_scripts(manifest, stage),
            *_sources(manifest, number),
            *_repeat(manifest, number),
        ):
            yield fault(("stage", number, *key.split(".", 1)), complaint)
    if manifest.stage and not manifest.roles:
        yield fault(("stage",), "every script is supplied, so students have nothing to write.")


def _shape(stage: Stage) -> Iterator[tuple[str, str]]:
    if stage.reducer and stage.reducers == 0:
        yield "reducers", "with 0 the reducer never runs. Remove one of the two."
    if stage.combiner and not stage.reducer:
        yield "combiner", "a combiner needs a `reducer` as well."
    for key in ("sort", "partition"):
        if getattr(stage, key) and stage.reducer_count == 0:
            yield key, "a map-only stage has no shuffle. Add a `reducer`, or set `reducers`."


def _scripts(manifest: Manifest, stage: Stage) -> Iterator[tuple[str, str]]:
    for key, named in (("args", stage.args), ("supplied", stage.supplied_scripts)):
        for script in named:
            if script not in stage.scripts:
                yield key, f"this stage has no script {script}.{nearest(script, stage.scripts)}"
    for script in stage.scripts:
        if script in manifest.supplied and script not in stage.supplied_scripts:
            yield "supplied", f"another stage supplies {script}. Supply it here too, or rename it."
        if script in manifest.helpers or script == stage.writes:
            yield "mapper", f"{script} also names a helper or a written file. Rename one of them."


def _sources(manifest: Manifest, number: int) -> Iterator[tuple[str, str]]:
    earlier, mapper = manifest.stage_names[:number], manifest.stage[number].mapper
    for source in () if isinstance(mapper, str) else mapper:
        lacking = [each for each in manifest.dataset if source not in each.input_names]
        if source not in earlier and lacking:
            yield (
                f"mapper.{source}",
                "this is neither an earlier stage nor an input of "
                f"{listed([each.name for each in lacking])}."
                f"{nearest(source, [*earlier, *lacking[0].input_names])}",
            )


def _repeat(manifest: Manifest, number: int) -> Iterator[tuple[str, str]]:
    repeat = manifest.stage[number].repeat
    written = [stage.writes for stage in manifest.stage[:number] if stage.writes]
    for dataset in manifest.dataset if repeat else ():
        assert repeat
        sources = list(manifest.mappers_of(number, dataset))
        known = [*sources, *written, *manifest.side_files_of(dataset)]
        if repeat.feeds not in known and (repeat.feeds or len(sources) > 1):
            yield "repeat.feeds", f"name what each round's output replaces: {listed(known, 'or')}."
            return
