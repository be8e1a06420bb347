"""Runs a job while its methods are watched, and reads what each phase noted. Notes are claims."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import ValidationError

from core.base import Frozen
from sandbox.jail.inside.layout import CODE_FOLDER
from sandbox.jail.program import ScriptRun
from worker.grading.judge import Judged
from worker.kinds.mrjob.built import ROLES, BuiltJob
from worker.kinds.mrjob.diagnosis.hints import Place
from worker.kinds.mrjob.jailed.contract import NOTE_PREFIX, WATCH
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.steps import steps_of
from worker.languages.language import Files

Shape = Literal["a list", "a string", "a dict", "a number", "something else"]


class _Notes(Frozen):
    events: dict[str, tuple[str, int, str]]
    shapes: dict[str, Shape]
    changes: tuple[str, ...]
    reads: dict[str, tuple[str, int, str]]


@dataclass(frozen=True)
class WatchedPhase:
    """What the tasks of one phase of one step were seen to do."""

    stage: int
    phase: str
    events: dict[str, Place]
    """The first place of each thing that happened, such as `prints`."""
    shapes: dict[str, Shape]
    """Of the first value that it `reads`, and of the first that it `yields`."""
    changes: set[str]
    """The variables that were changed."""
    reads: dict[str, Place]
    """The variables that its methods read."""

    @property
    def title(self) -> str:
        return f"{ROLES[self.phase]} of step {self.stage + 1}"


def run_experiment(case: ReproducedCase, experiment: str) -> Judged | None:
    """Runs the job under one of the experiments in `jailed.contract`."""
    built = case.experimenter.execution.built
    assert isinstance(built, BuiltJob)
    return case.experimenter.run_built(replace(built, experiment=experiment))


def watch(case: ReproducedCase) -> list[WatchedPhase]:
    """Runs the job once more, and lists its phases in order, as far as it got."""
    judged = run_experiment(case, WATCH)
    files = case.experimenter.execution.files
    phases = []
    for step in steps_of(judged) if judged else ():
        phase = WatchedPhase(step.stage, step.phase, {}, {}, set(), {})
        for notes in _notes_of(step.script_runs[::-1]):  # so that the first task's stand
            phase.events.update(_places(notes.events, files))
            phase.reads.update(_places(notes.reads, files))
            phase.shapes.update(notes.shapes)
            phase.changes.update(notes.changes)
        phases.append(phase)
    return phases


def _notes_of(script_runs: tuple[ScriptRun, ...]) -> Iterator[_Notes]:
    for script_run in script_runs:
        with suppress(ValidationError):
            yield _Notes.model_validate_json(script_run.stderr.rpartition(NOTE_PREFIX.encode())[2])


def _places(claimed: dict[str, tuple[str, int, str]], files: Files) -> dict[str, Place]:
    """Keeps the places that are lines of the submission."""
    places = {}
    for name, (path, line, method) in claimed.items():
        file = path.removeprefix(f"{CODE_FOLDER}/")
        if file in files and 0 < line <= len(files[file].splitlines()):
            places[name] = Place(file, line, method)
    return places
