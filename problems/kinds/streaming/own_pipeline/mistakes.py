"""Finds the mistakes in a student's own stages that a problem's stages could not have."""

from collections.abc import Collection, Sequence

from core.text.display import counted, listed
from core.uploads.numbered import is_numbered
from core.uploads.varying import PIPELINE_FILE
from problems.key_errors import nearest
from problems.kinds.streaming.key_field_faults import key_field_complaints
from problems.kinds.streaming.own_pipeline.allowance import OwnPipeline
from problems.kinds.streaming.own_pipeline.reach import Reach, words_of
from problems.kinds.streaming.stage import Stage, file_names_of
from problems.kinds.streaming.stage_faults import Complaints, feeds_complaints, stage_complaints
from problems.kinds.values import placeholders_in

_ONLY_FOR_PROBLEMS = {
    "supplied": "only a problem can supply a script. Remove it.",
    "chain": "only a problem can have a chain. Write a `[[stage]]` for each of your jobs.",
    "optional": "only a problem can have optional scripts. Name only the scripts that you hand in.",
}


class OwnStages:
    """A student's stages, each sound key by key, within what their problem lets them reach."""

    def __init__(
        self, stages: Sequence[Stage], names: Sequence[str], reach: Reach, files: Collection[str]
    ) -> None:
        self._stages = stages
        self._names = names
        self._reach = reach
        self._files = files

    def complaints(self) -> Complaints:
        for number, stage in enumerate(self._stages):
            found = (
                *stage_complaints(stage),
                *key_field_complaints(stage),
                *self._keys(stage),
                *self._name(number),
                *self._file_names(stage),
                *self._sources(number),
                *self._values(stage),
                *self._loop(number),
            )
            yield from ((("stage", number, *key), complaint) for key, complaint in found)

    def excess(self, allowed: OwnPipeline) -> Complaints:
        """Finds the stage at which sound stages come to more work than is allowed."""
        parts: dict[str, int] = {}
        jobs = 0
        tasks = 0
        for number, stage in enumerate(self._stages):
            rounds = stage.repeat.rounds if stage.repeat else 1
            # Each part file of an earlier stage has a map task of its own.
            maps = max(stage.maps, sum(parts.get(each, 1) for each in self._sources_of(number)))
            parts[self._names[number]] = stage.reducer_count or maps
            later_maps = max(maps, stage.reducer_count)
            jobs += rounds
            tasks += maps + (rounds - 1) * later_maps + rounds * stage.reducer_count
            for used, most, noun, advice in (
                (number + 1, allowed.stages, "stage", "Join some of them."),
                (jobs, allowed.jobs, "job", "Each round is a job, so ask for fewer."),
                (tasks, allowed.tasks, "task", "Ask for fewer `maps`, `reducers` or rounds."),
            ):
                if used > most:
                    fact = f"with this stage your pipeline has {counted(used, noun)}"
                    yield ("stage", number), f"{fact}, and this problem allows {most}. {advice}"
                    return

    def _sources_of(self, number: int) -> list[str]:
        mapper = self._stages[number].mapper
        if not isinstance(mapper, str):
            return list(mapper)
        return [self._names[number - 1]] if number else self._reach.first_sources

    def _keys(self, stage: Stage) -> Complaints:
        for key, complaint in _ONLY_FOR_PROBLEMS.items():
            if getattr(stage, key):
                yield (key,), complaint
        for key, count in (("maps", stage.maps), ("reducers", stage.reducer_count)):
            if count > self._reach.width:
                yield (key,), f"this problem allows at most {self._reach.width}. Ask for fewer."

    def _name(self, number: int) -> Complaints:
        name = self._names[number]
        if name in self._names[:number] or name in self._reach.stage_names:
            yield ("name",), f"an input or another stage is named `{name}`. Give this another name."

    def _file_names(self, stage: Stage) -> Complaints:
        for key, name in file_names_of(stage):
            if is_numbered(name):
                yield (key,), "write the file's whole name, with no `#`."
            elif self._reach.is_the_problems(name):
                yield (key,), f"the problem has its own use for the name {name}. Choose another."
        folders = {file.partition("/")[0] for file in self._files if "/" in file}
        for key, made in (("writes", stage.writes), ("saves", stage.saves)):
            if made and (made.endswith(".py") or made == PIPELINE_FILE or made in folders):
                yield (key,), 'this could be one of your own files. Use a name such as "count.txt".'

    def _sources(self, number: int) -> Complaints:
        stage = self._stages[number]
        if isinstance(stage.mapper, str):
            return
        known = [*self._reach.sources, *self._names[:number]]
        for source in stage.mapper:
            if source not in known:
                choices = listed([f"`{each}`" for each in known], "or")
                yield ("mapper", source), f"this stage can read {choices}.{nearest(source, known)}"
        # Without a shuffle, each such stage could double the number of part files.
        if stage.reducer_count == 0 and sum(each in self._names for each in stage.mapper) > 1:
            yield ("mapper",), "to read several of your stages, add a `reducer` or set `reducers`."

    def _values(self, stage: Stage) -> Complaints:
        known = [f"{{{name}}}" for name in self._reach.values]
        for name in placeholders_in(words_of(stage)):
            if name not in self._reach.values:
                key = "env" if name in placeholders_in(stage.env.values()) else "args"
                advice = f"Use {listed(known, 'or')}." if known else "Take the braces out."
                yield (key,), f"this problem gives your scripts no value {{{name}}}. {advice}"

    def _loop(self, number: int) -> Complaints:
        made = [name for stage in self._stages[:number] for name in stage.made_files]
        files = [*self._reach.fed_files, *made]
        yield from feeds_complaints(self._stages[number], self._sources_of(number), files)
