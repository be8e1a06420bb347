"""A Spark program's failure that has come again under watch, and the experiments on it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from core.results.report import Verdict
from sandbox.spark.reply import CallSite, Reply
from worker.grading.diagnosis.outputs import Outputs
from worker.grading.execution import Execution
from worker.grading.judge import Judged, judge
from worker.kinds.program.diagnosis.case import ProgramCase
from worker.kinds.program.diagnosis.places import NOWHERE, Place
from worker.kinds.spark.built import built_of
from worker.kinds.spark.outcome import SparkOutcome
from worker.kinds.spark.places import Places
from worker.kinds.spark.program_text import SparkText
from worker.kinds.spark.schedules import (
    Schedule,
    Settings,
    as_schedule,
    fair_variations,
    reference_variations,
)


@dataclass(frozen=True)
class Note:
    """What an experiment saw on one of the program's lines. Its details may be any text."""

    place: Place
    details: dict[str, str]

    def __getitem__(self, name: str) -> str:
        return self.details.get(name, "")


class SparkCase(ProgramCase):
    """The failure, with the jobs, the exception and the notes that were seen when it came again."""

    @staticmethod
    def other_schedules(execution: Execution) -> list[Hashable]:
        others = [*fair_variations(execution), *reference_variations(execution)]
        return [each.schedule for each in others]

    @staticmethod
    def watched(schedule: Hashable | None) -> Hashable:
        return replace(as_schedule(schedule), experiments=("watch",))

    @cached_property
    def sources(self) -> SparkText:
        return SparkText(self.execution.files)

    @property
    def outcome(self) -> SparkOutcome:
        return outcome_of(self.judged)

    @property
    def reply(self) -> Reply:
        return self.outcome.trace

    @property
    def has_crashed(self) -> bool:
        is_an_error = self.judged.report.verdict is Verdict.RUNTIME_ERROR
        return is_an_error and not self.outcome.is_answer_missing

    @property
    def exceptions(self) -> list[tuple[str, str]]:
        """The type and message of each exception that had a part in the crash."""
        return exceptions_in(self.reply)

    @property
    def crash_place(self) -> Place:
        failure = self.judged.report.failure
        if failure is None or failure.line is None:
            return NOWHERE
        return self.sources.checked_place(failure.script, failure.line) or NOWHERE

    @cached_property
    def outputs(self) -> Outputs | None:
        """The wrong answer beside the expected one, if there is one and both are small enough."""
        output = self.outcome.output
        rules = self.execution.problem.manifest.compare
        return Outputs.read(self.failed.expected, output, rules) if output else None

    def notes(self, seen: str, judged: Judged | None = None) -> list[Note]:
        """Lists the notes of one sort that name a real line, from the watched run or another."""
        notes = []
        for note in outcome_of(judged or self.judged).trace.notes:
            file, line = note.get("file"), note.get("line")
            if note.get("seen") != seen or not isinstance(file, str) or type(line) is not int:
                continue
            if place := self.sources.checked_place(file, line):
                details = {name: text for name, text in note.items() if isinstance(text, str)}
                notes.append(Note(place, details))
        return notes

    def place_of(self, site: CallSite | None) -> Place:
        found = Places(built_of(self.execution)).of_site(site)
        return Place(found.file, found.line) if found else NOWHERE

    def judged_with(self, *experiments: str, settings: Settings | None = None) -> Judged:
        """Runs the program with these experiments, and with other settings if any are given."""
        self.failed.clock.check()
        if settings is None:
            settings = as_schedule(self.execution.schedule).settings
        changed = replace(self.execution, schedule=Schedule(settings, experiments))
        return judge(changed, self.failed.expected, self.runner)


def at(experiment: str, notes: Iterable[Note]) -> list[str]:
    """Names an experiment on the line of each note."""
    return [f"{experiment}:{note.place.file}:{note.place.line}" for note in notes]


def outcome_of(judged: Judged) -> SparkOutcome:
    assert isinstance(judged.outcome, SparkOutcome)
    return judged.outcome


def exceptions_in(reply: Reply) -> list[tuple[str, str]]:
    """Gives the type and message of a task's exception, the JVM's and the driver's."""
    errors = (reply.task_error, *reply.causes, reply.error)
    return [(error.type, error.message) for error in errors if error]
