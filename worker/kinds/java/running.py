"""Runs a compiled program's `main` on one dataset."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from core.jobs.limits import MB
from core.results.details import MAX_LINES
from problems.kinds.program import Command
from sandbox.jail.program import Ending, ScriptRun
from sandbox.java.install import Launcher
from sandbox.java.jvm import Jvm, JvmSize
from sandbox.java.jvms import JvmSpec, jvms_of
from sandbox.java.trace import Trace, read_trace
from sandbox.jvm.request import encoded
from sandbox.program_jail.scratch import TooLargeError
from sandbox.sandbox import Sandbox
from worker.grading.data_files import input_size
from worker.grading.execution import Execution
from worker.grading.outcome import Output
from worker.kinds.java.building import JavaBuilt, give_libraries
from worker.kinds.java.exit_slip import has_exited_by_the_slip
from worker.kinds.java.narrowing import as_schedule, manifest_of
from worker.kinds.program.answer import start_of_stdout, take_answer
from worker.kinds.program.missing_answer import files_left
from worker.kinds.program.paths import INPUTS, LARGEST_MEASURED, command_for, input_files

LARGE_DATA = 32 * MB
"""Above this, a run is long enough to repay a JVM of its own, which optimises its code."""
MAP_THREADS = 2
"""For large data, on any machine, since it bears on how much memory a program needs."""

_JAR = "/code/program.jar"


@dataclass(frozen=True)
class MainRun:
    """How one run of `main` went."""

    script_run: ScriptRun
    trace: Trace
    stdout: bytes
    """The start of what it printed."""
    answer_path: str | None
    """Where in the jail its answer should be. None stands for stdout."""
    output: Output | None = None
    success_code: int = 0
    """An exit code that, like 0, means that all went well."""

    @property
    def has_ended_well(self) -> bool:
        """Whether `main` and every job succeeded. The answer may still be missing."""
        return (
            self.script_run.ending is Ending.OK
            and self.trace.thrown is None
            and self.trace.exit_code in (None, 0, self.success_code)
            and all(job.succeeded for job in self.trace.jobs)
        )


def run_main(execution: Execution, folder: Path, sandbox: Sandbox, launcher: Launcher) -> MainRun:
    """Runs it in the quickest way that cannot change its result."""
    built = built_of(execution)
    input_bytes = input_size(execution.inputs, LARGEST_MEASURED)
    size = JvmSize(execution.problem.manifest.limits.memory_mb, input_bytes > LARGE_DATA)
    is_hidden = not execution.dataset.visible
    map_threads = MAP_THREADS if size.is_for_large_data and _maps_are_apart(execution) else 1
    while True:
        with jvms_of(sandbox).borrowed(
            sandbox, JvmSpec(launcher, size), built.owner, is_hidden=is_hidden
        ) as jvm:
            run = _run_in(jvm, execution, folder, map_threads, input_bytes)
            is_out_of_memory = run.script_run.ending is Ending.MEMORY
            jvm.is_reusable &= not (built.may_change_the_jvm or is_out_of_memory)
            had_all_the_memory = jvm.runs == 1 and map_threads == 1
        if had_all_the_memory or not is_out_of_memory:
            return run
        map_threads = 1


def built_of(execution: Execution) -> JavaBuilt:
    assert isinstance(execution.built, JavaBuilt)
    return execution.built


def command_of(execution: Execution) -> Command:
    return command_for(manifest_of(execution.problem).program, execution)


def _maps_are_apart(execution: Execution) -> bool:
    """Whether map tasks can run at once with the same result as one after another."""
    built = built_of(execution)
    prints_its_answer = command_of(execution).answer is None
    return not (built.shares_state or built.libraries or prints_its_answer or execution.schedule)


def _run_in(
    jvm: Jvm, execution: Execution, folder: Path, map_threads: int, input_bytes: int
) -> MainRun:
    built = built_of(execution)
    limits = execution.problem.manifest.limits
    command = command_of(execution)
    experiments = as_schedule(execution.schedule)
    jvm.runs += 1
    if jvm.runs == 1:
        jvm.jail.give(_JAR, built.jar)
    fields = [
        ("main", built.main_class),
        ("map_threads", map_threads),
        ("traced_lines", MAX_LINES if execution.traced_bytes else 0),
        *(("jar", jar) for jar in [_JAR, *give_libraries(jvm, built.libraries)]),
        *(("arg", argument) for argument in command.args),
        *(("experiment", encoded(each.class_name, each.options)) for each in experiments),
        *_give_inputs(jvm, execution),
    ]
    reply = jvm.ask("run", fields, limits, built.scripts[0], input_bytes)
    trace = read_trace(reply.records)
    script_run = reply.script_run
    if script_run.ending in (Ending.OK, Ending.CRASH) and _ran_out_of_memory(trace):
        script_run = replace(script_run, ending=Ending.MEMORY)
    run = MainRun(script_run, trace, start_of_stdout(jvm.jail), command.answer)
    if has_exited_by_the_slip(trace, built):
        run = replace(run, success_code=1)
    if not run.has_ended_well:
        return run
    try:
        output = take_answer(jvm.jail, run.answer_path, limits, folder)
    except TooLargeError as error:
        return replace(run, script_run=replace(script_run, ending=error.ending))
    if output is None:
        trace.written = files_left(jvm.jail)
    return replace(run, output=output)


def _give_inputs(jvm: Jvm, execution: Execution) -> Iterator[tuple[str, str]]:
    """Puts the inputs in the jail, and yields the links by which the program finds them."""
    for link, path in input_files(execution).items():
        target = f"/input/{jvm.runs}{link.removeprefix(INPUTS)}"
        jvm.jail.give(target, path)
        yield "link", link
        yield "target", target


def _ran_out_of_memory(trace: Trace) -> bool:
    causes = trace.thrown.causes if trace.thrown else []
    return any(
        cause.type == "java.lang.OutOfMemoryError" and "native thread" not in cause.message
        for cause in causes
    )
