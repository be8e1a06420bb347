"""A Java program's failure that has come again under watch, and the experiments on it."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from sandbox.java.trace import JobTrace, Trace
from sandbox.jvm.request import Experiment
from sandbox.jvm.thrown import Cause
from worker.grading.execution import Execution
from worker.kinds.java.diagnosis.places import SourceText
from worker.kinds.java.narrowing import as_schedule
from worker.kinds.java.outcome import JavaOutcome
from worker.kinds.java.running import built_of
from worker.kinds.java.schedules import experiment, reference_variations, variations
from worker.kinds.program.diagnosis.case import ProgramCase


@dataclass(frozen=True)
class TaskClass:
    """A mapper or reducer of the program's own, as reflection describes it."""

    job: str
    phase: str
    name: str
    takes: dict[str, str]
    """The class of its input's `key` and of its `value`, where its declaration says."""
    near_miss: str
    """A method that looks meant to be `map` or `reduce`, if the class overrides neither."""


class ReproducedCase(ProgramCase):
    """The failure, with the jobs and classes that were seen when it came again."""

    @staticmethod
    def other_schedules(execution: Execution) -> list[Hashable]:
        others = [*variations(execution), *reference_variations(execution)]
        return [each.schedule for each in others]

    @staticmethod
    def watched(schedule: Hashable | None) -> Hashable:
        return (*as_schedule(schedule), experiment("TaskClasses"), experiment("Watching"))

    @property
    def outcome(self) -> JavaOutcome:
        assert isinstance(self.judged.outcome, JavaOutcome)
        return self.judged.outcome

    @property
    def trace(self) -> Trace:
        return self.outcome.trace

    @property
    def causes(self) -> list[Cause]:
        """The exception that ended the program, and what caused it. Empty if none did."""
        return list(self.trace.thrown.causes) if self.trace.thrown else []

    @property
    def crashed_job(self) -> JobTrace | None:
        number = self.trace.thrown.job if self.trace.thrown else None
        return next((job for job in self.trace.jobs if job.number == number), None)

    @cached_property
    def sources(self) -> SourceText:
        return SourceText(built_of(self.execution))

    @cached_property
    def task_classes(self) -> list[TaskClass]:
        return [
            TaskClass(
                job=record.get("job", ""),
                phase="map" if record.get("phase") == "map" else "reduce",
                name=record["name"],
                takes={part: record.get(part, "") for part in ("key", "value")},
                near_miss=record.get("near_miss", ""),
            )
            for record in self.trace.records("task-class")
            if self.sources.has_class(record.get("name", ""))
        ]

    def classes_of(self, job: JobTrace, phase: str) -> list[TaskClass]:
        return [
            each for each in self.task_classes if (each.job, each.phase) == (str(job.number), phase)
        ]

    def is_right_with(self, *experiments: Experiment) -> bool:
        """Whether these changes make the answer right. One replaces a change of its own class."""
        replaced = {each.class_name for each in experiments}
        schedule = as_schedule(self.execution.schedule)
        kept = [each for each in schedule if each.class_name not in replaced]
        return self.is_right(replace(self.execution, schedule=(*kept, *experiments)))
