"""Runs a Spark program on one dataset, and takes its answer."""

from dataclasses import dataclass, replace
from pathlib import Path

from core.uploads.languages import PYTHON_PROGRAM
from core.uploads.notebooks import source_to_run
from sandbox.jail.program import Ending
from sandbox.program_jail.jail import ProgramJail
from sandbox.program_jail.scratch import TooLargeError
from sandbox.sandbox import Sandbox
from sandbox.spark.jail import SparkSpec
from sandbox.spark.reply import Reply
from sandbox.spark.request import Request
from sandbox.spark.running import LARGE_DATA, run_program
from sandbox.spark.settings import OWN_FOLDER
from worker.grading.data_files import input_size
from worker.grading.execution import Execution
from worker.grading.outcome import Output
from worker.kinds.program.answer import printed_answer, start_of_stdout
from worker.kinds.program.missing_answer import files_left
from worker.kinds.program.paths import LARGEST_MEASURED, command_for, input_files
from worker.kinds.spark.answer.taking import AnswerReader, CsvStyle, UnfitAnswerError
from worker.kinds.spark.built import built_of
from worker.kinds.spark.jvm.building import JvmBuilt
from worker.kinds.spark.jvm.sites import with_own_sites
from worker.kinds.spark.narrowing import manifest_of
from worker.kinds.spark.schedules import as_schedule


@dataclass(frozen=True)
class ProgramRun:
    """How one run of a program went."""

    reply: Reply
    stdout: bytes
    """The start of what it printed."""
    args: tuple[str, ...]
    answer_path: str | None
    """Where in the jail its answer should be. None stands for stdout."""
    output: Output | None = None
    unfit: str = ""
    """Why the answer, though it is there, cannot be compared."""
    written: tuple[str, ...] = ()
    """The files that it left, if its answer is missing."""

    @property
    def is_answer_missing(self) -> bool:
        return self.reply.script_run.ending is Ending.OK and not (self.output or self.unfit)


def run_on_spark(
    execution: Execution, folder: Path, sandbox: Sandbox, spec: SparkSpec
) -> ProgramRun:
    """Runs it in a jail like `spec`, and leaves its answer in `folder`."""
    manifest = manifest_of(execution.problem)
    command = command_for(manifest.program, execution)
    request = _request(execution, command.args)
    spec = replace(spec, is_for_large_data=request.input_bytes > LARGE_DATA)
    reader = AnswerReader(
        sandbox, spec.python, spec.packages, manifest.limits, manifest.program.format
    )
    built = built_of(execution)
    with run_program(sandbox, spec, built.owner, request) as (said, jail):
        reply = with_own_sites(built, said) if isinstance(built, JvmBuilt) else said
        run = ProgramRun(reply, start_of_stdout(jail), command.args, command.answer)
        if reply.script_run.ending is not Ending.OK:
            return run
        try:
            return _with_answer(run, jail, reader, folder)
        except UnfitAnswerError as error:
            return replace(run, unfit=str(error))
        except TooLargeError as error:
            script_run = replace(reply.script_run, ending=error.ending)
            return replace(run, reply=replace(reply, script_run=script_run))


def _request(execution: Execution, args: tuple[str, ...]) -> Request:
    built = built_of(execution)
    problem = execution.problem
    manifest = manifest_of(problem)
    files: dict[str, bytes | Path] = {
        name: source_to_run(name, content)
        for name, content in built.files.items()
        if PYTHON_PROGRAM.is_source(name)
    }
    for name, path in manifest.side_files_of(execution.dataset).items():
        files[name] = problem.files[path]
    schedule = as_schedule(execution.schedule)
    return Request(
        program=built.program,
        limits=manifest.limits,
        args=args,
        files=files,
        inputs=input_files(execution),
        jars=built.jars,
        input_bytes=input_size(execution.inputs, LARGEST_MEASURED),
        is_hidden=not execution.dataset.visible,
        ansi=manifest.program.ansi,
        settings=dict(schedule.settings),
        experiments=schedule.experiments,
    )


def _with_answer(
    run: ProgramRun, jail: ProgramJail, reader: AnswerReader, folder: Path
) -> ProgramRun:
    if run.answer_path is None:
        return replace(run, output=printed_answer(jail, reader.limits, folder))
    style = CsvStyle.of(run.reply.writes, run.answer_path)
    if output := reader.take(jail.scratch, run.answer_path, style, folder):
        return replace(run, output=output)
    written = (path for path in files_left(jail) if not path.startswith(f"{OWN_FOLDER}/"))
    return replace(run, written=tuple(path for path in written if "/__pycache__/" not in path))
