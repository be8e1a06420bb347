"""What a student's own stages may read and use: no more than the stages that they replace."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.uploads.numbered import is_numbered, number_in
from problems.kinds.streaming.chains import as_last_job
from problems.kinds.streaming.own_pipeline.allowance import replaced_numbers
from problems.kinds.streaming.stage import Stage
from problems.kinds.values import placeholders_in

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingManifest

USUAL_WIDTH = 8


@dataclass(frozen=True)
class Reach:
    """The names that a `pipeline.toml` may use. Messages list them, so none is of hidden data."""

    first_sources: list[str]
    """What the first of the replaced stages reads, on every dataset."""
    sources: list[str]
    """The inputs, and the stages with a supplied script, that any of the replaced stages reads."""
    values: list[str]
    """The datasets' values that the replaced stages are told."""
    fed_files: list[str]
    """The side files that a loop may replace."""
    stage_names: set[str]
    """The names that stand for an input or a stage which stays."""
    files: set[str]
    """The names of the problem's own files. Some may be patterns with `#`."""
    width: int
    """The most splits, and the most reducers, that one job may ask for."""

    @classmethod
    def of(cls, manifest: StreamingManifest) -> Reach:
        numbers = replaced_numbers(manifest.stage)
        replaced = [manifest.stage[number] for number in numbers]
        replaced += [as_last_job(stage) for stage in replaced if stage.chain]
        fixed = [number for number in range(len(manifest.stage)) if number not in numbers]
        gone = {manifest.stage_names[number] for number in numbers}
        read = [each for n in numbers for each in _sources_of(manifest, n) if each not in gone]
        read_by_fixed = {each for n in fixed for each in _sources_of(manifest, n)} - gone
        made = [name for number in fixed for name in manifest.stage[number].made_files]
        fed = {stage.repeat.feeds for stage in replaced if stage.repeat}
        made_before = [name for stage in manifest.stage[: numbers[0]] for name in stage.made_files]
        return cls(
            first_sources=_sources_of(manifest, numbers[0]),
            sources=list(dict.fromkeys(read)),
            values=placeholders_in(word for stage in replaced for word in words_of(stage)),
            fed_files=[
                *(name for name in made_before if not is_numbered(name)),
                *sorted(name for name in _common_side_files(manifest) if name in fed),
            ],
            stage_names={*read, *read_by_fixed, *(manifest.stage_names[n] for n in fixed)},
            files={*manifest.side_file_names, *manifest.supplied, *manifest.helpers, *made},
            width=max(USUAL_WIDTH, *(max(each.maps, each.reducer_count) for each in replaced)),
        )

    def is_the_problems(self, file: str) -> bool:
        return any(name == file or number_in(name, file) is not None for name in self.files)


def words_of(stage: Stage) -> list[str]:
    """Lists a stage's arguments and variables, in which `{NAME}` stands for a dataset's value."""
    return [*(word for words in stage.args.values() for word in words), *stage.env.values()]


def _sources_of(manifest: StreamingManifest, number: int) -> list[str]:
    """Lists what a stage reads on every dataset."""
    by_dataset = [manifest.mappers_of(number, each) for each in manifest.dataset or [None]]
    return [source for source in by_dataset[0] if all(source in each for each in by_dataset)]


def _common_side_files(manifest: StreamingManifest) -> set[str]:
    by_dataset = [manifest.side_files_of(each) for each in manifest.dataset]
    return {name for name in manifest.side_file_names if all(name in each for each in by_dataset)}
