"""Runs a program on inputs that have been changed so as to spare it one mistake."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

from worker.grading.diagnosis.outputs import MAX_BYTES
from worker.grading.execution import Execution
from worker.grading.flat_inputs import flattened, with_lines
from worker.grading.judge import Judged, judge_output, stopped_report
from worker.grading.outcome import Stop
from worker.kinds.program.diagnosis.wording import as_code
from worker.kinds.spark.diagnosis.case import SparkCase
from worker.kinds.spark.diagnosis.tables import Table

_BYTES_SNIFFED = 4096


class InputTables:
    """The files of a small dataset as tables, by the keys of `flattened`."""

    def __init__(self, case: SparkCase) -> None:
        self.case = case
        self._files = flattened(case.execution.inputs)

    @cached_property
    def tables(self) -> dict[str, Table]:
        """There are none unless all the inputs are text."""
        if not has_only_text(self.case.execution):
            return {}
        plain = self.case.failed.new_folder() / "lines"
        return {
            key: Table(file.as_lines(plain).read_bytes().splitlines())
            for key, file in self._files.items()
        }

    def name_of(self, key: str) -> str:
        return as_code(self._files[key].name)

    def by_input(self, keys: list[str]) -> list[list[str]]:
        """Lists the groups of these files that are worth trying: all, and then each input's."""
        inputs = self.case.execution.inputs
        groups = [
            [key for key in flattened({name: inputs[name]}) if key in keys] for name in inputs
        ]
        groups = [group for group in groups if group]
        return [keys, *groups] if len(groups) > 1 else groups

    def judged_on(
        self, changed: Mapping[str, Table], undo: Callable[[bytes], bytes] | None = None
    ) -> Judged:
        """Runs on the changed tables. `undo` takes out of the answer what the change put in it."""
        case = self.case
        case.failed.clock.check()
        folder = case.failed.new_folder()
        paths = {}
        for number, (key, table) in enumerate({**self.tables, **changed}.items()):
            paths[key] = folder / f"input-{number}"
            paths[key].write_bytes(b"".join(line + b"\n" for line in table.lines))
        execution = replace(case.execution, inputs=with_lines(case.execution.inputs, paths))
        outcome = case.runner.run(execution, case.failed.new_folder())
        if isinstance(outcome.result, Stop):
            return Judged(stopped_report(execution.dataset, outcome.result), outcome)
        answer = outcome.result.path
        if undo and answer.stat().st_size <= MAX_BYTES:
            answer.write_bytes(undo(answer.read_bytes()))
        # A checker is given the real inputs, since the answer must be right for those.
        report = judge_output(
            folder, case.execution, case.failed.expected, outcome.result, case.runner
        )
        return Judged(report, outcome)


def has_only_text(execution: Execution) -> bool:
    """Whether lines can be taken out of the inputs or changed, as they cannot in Parquet."""
    for file in flattened(execution.inputs).values():
        with file.path.open("rb") as start:
            if not file.is_packed and b"\0" in start.read(_BYTES_SNIFFED):
                return False
    return True
