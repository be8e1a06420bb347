"""Runs a job as Hadoop Streaming would, with no Java."""

import functools
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BufferedReader
from pathlib import Path

from sandbox.files.lines import read_blocks, read_input, whole_lines
from sandbox.streaming.engine import Engine
from sandbox.streaming.job import Job, JobResult
from sandbox.streaming.job_folder import JobFolder
from sandbox.streaming.local.cut import Cut
from sandbox.streaming.local.memo import MapMemo
from sandbox.streaming.local.printed import OutputMeter, Rewrite
from sandbox.streaming.local.recorder import FailedTask, Recorder
from sandbox.streaming.local.shuffle import Shuffle
from sandbox.streaming.local.variables import map_variables, reduce_variables
from sandbox.streaming.splits import splits_of, task_numbers

MAX_EDITED = 8 << 20
Sink = Callable[[Iterable[bytes]], None]


class LocalEngine(Engine):
    """Runs jobs with pipes and GNU sort. Only this engine can vary how a job is run."""

    name = "local"
    memo: MapMemo | None = None
    # The rest are for experiments.
    recorder: Recorder | None = None
    rewrite: Rewrite | None = None
    job_output_limit: int | None = None
    """The bytes that all of a job's tasks may print. Past it, `TooMuchOutputError` is raised."""

    @classmethod
    def beside(cls, engine: Engine, memo_folder: Path | None = None) -> "LocalEngine":
        """Makes a local engine that shares another engine's workspace, and so needs no closing.

        With `memo_folder`, it is for many runs of one small job, and may be used by many threads.
        """
        local = cls(engine)
        if memo_folder:
            local.memo = MapMemo(memo_folder)
        return local

    def run(self, job: Job, output: Path) -> JobResult:
        output.mkdir()
        with self.workspace.folder() as path:
            run = _RunningJob(job, JobFolder(path, job), output, self)
            error = run.map_all(self.memo) or run.reduce_all()
            result = run.folder.result(error, output)
        return result if result.failure else replace(result, parts=run.parts)


class _RunningJob:
    """One job in progress. Each of its phases and tasks returns what went wrong, or None."""

    def __init__(self, job: Job, folder: JobFolder, output: Path, engine: LocalEngine) -> None:
        self.job = job
        self.folder = folder
        self.engine = engine
        self.splits = splits_of(job)
        self.numbers = task_numbers(self.splits)
        self.shuffle = Shuffle(job, removes_spills=True)
        self.meter = OutputMeter(engine.job_output_limit)
        part_numbers = range(job.reducers) if job.reducers else self.numbers
        self.parts = tuple(output / f"part-{number:05}" for number in part_numbers)
        self.spills = [
            [folder.path / f"spill-{index}-{partition}" for partition in range(job.reducers)]
            for index in range(len(self.splits))
        ]

    def map_all(self, memo: MapMemo | None) -> str | None:
        run = functools.partial(self._each, self._map, len(self.splits))
        # A combiner's output depends on the order of values, which is what differs between runs.
        if memo is None or self.job.combiner or not self.job.reducers or self.engine.rewrite:
            return run()
        return memo.recall_or(run, self.job, self.folder.path)

    def reduce_all(self) -> str | None:
        return self._each(self._reduce, self.job.reducers)

    def _each(self, task: Callable[[int], str | None], count: int) -> str | None:
        """Runs the tasks of a phase side by side, and returns the earliest error."""
        at_once = self.engine.parallel_tasks
        if self.engine.memo and not self.folder.shared_command:
            at_once *= 2  # a tiny task mostly waits for the kernel to build its jail
        with ThreadPoolExecutor(at_once) as pool:
            run_all = map if count == 1 else pool.map
            try:
                errors = list(run_all(task, range(count)))
            except BaseException:
                self.folder.cancel()
                raise
        return next(filter(None, errors), None)

    def _map(self, index: int) -> str | None:
        job = self.job
        split = self.splits[index]
        variables = map_variables(job, self.splits, index, self.numbers[index])
        file = job.inputs[split.input]
        lines = read_input(file.path, file.is_gzip, split.start, split.length)
        if not job.reducers:
            cut = Cut(
                job.keys.separator, job.keys.key_fields, job.keys.output_separator, job.adds_tabs
            )
            return self._run_script(
                "map", index, variables, lines, _write_to(self.parts[index], cut)
            )
        spill = functools.partial(self.shuffle.spill_mapped, spills=self.spills[index])
        error = self._run_script("map", index, variables, lines, spill)
        if error is None and job.combiner:
            return self._combine_all(index, variables)
        return error

    def _combine_all(self, index: int, variables: dict[str, str]) -> str | None:
        """Runs the combiner over each of a map task's spills, as often as the job asks."""
        for passes_left in reversed(range(self.job.combiner_passes)):
            for spill in self.spills[index]:
                if spill.stat().st_size == 0:
                    continue
                if error := self._combine(spill, index, variables, is_last=not passes_left):
                    return error
        return None

    def _combine(
        self, spill: Path, index: int, variables: dict[str, str], is_last: bool
    ) -> str | None:
        ordered = spill.with_suffix(".sorted")
        self.shuffle.sort([spill], ordered)
        respill = functools.partial(self.shuffle.spill_combined, spill=spill, is_last=is_last)
        error = self._run_script(
            "combine", index, variables, self.shuffle.records(ordered), respill
        )
        ordered.unlink()
        return error

    def _reduce(self, partition: int) -> str | None:
        job = self.job
        keys = job.keys
        part = self.parts[partition]
        shuffled = self.folder.path / f"shuffled-{partition}"
        spills = [each[partition] for each in self.spills]
        if job.combiner:
            self.shuffle.merge(spills, shuffled)
        else:
            self.shuffle.sort(spills, shuffled, self.engine.parallel_tasks // job.reducers)
        records: Iterable[bytes] = self.shuffle.records(shuffled)
        if job.edit and shuffled.stat().st_size < MAX_EDITED:
            records = [b"".join(job.edit(b"".join(records).splitlines(keepends=True)))]
        if job.reducer is None:
            with part.open("wb") as file:
                file.writelines(records)
            return None
        variables = reduce_variables(job, self.splits, partition)
        cut = Cut(
            keys.reducer_separator, keys.reducer_key_fields, keys.output_separator, job.adds_tabs
        )
        error = self._run_script("reduce", partition, variables, records, _write_to(part, cut))
        if shuffled.stat().st_size == 0:  # Hadoop throws away what a reducer with no input prints
            part.write_bytes(b"")
        shuffled.unlink()
        return error

    def _run_script(
        self, phase: str, index: int, variables: dict[str, str], lines: Iterable[bytes], sink: Sink
    ) -> str | None:
        """Runs one script on `lines` under a warden, and hands what it prints to `sink`."""
        others = {"combine": self.job.combiner, "reduce": self.job.reducer}
        program = others.get(phase) or self.job.inputs[self.splits[index].input].mapper
        rewrite = self.engine.rewrite

        def take_output(stdout: BufferedReader) -> None:
            printed = whole_lines(self.meter.counted(read_blocks(stdout)))
            if rewrite and (rewrite.script, rewrite.phase) == (program.script, phase):
                printed = map(rewrite.apply, printed)
            sink(printed)

        def run(fed: Iterable[bytes]) -> str | None:
            wardens = self.engine.workspace.wardens
            return wardens.run(self.folder, phase, variables, fed, take_output)

        if self.engine.recorder is None:
            return run(lines)
        describe = functools.partial(FailedTask, self.job, program, variables)
        return self.engine.recorder.watch(run, lines, index, describe)


def _write_to(part: Path, cut: Cut) -> Sink:
    def write(blocks: Iterable[bytes]) -> None:
        with part.open("wb") as file:
            file.writelines(map(cut.rejoined, blocks))

    return write
