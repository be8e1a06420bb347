"""The folder through which an engine and its wardens talk. No script can see it."""

import marshal
import os
import re
import resource
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from core.jobs import limits as fixed
from core.jobs.limits import MB, Limits
from sandbox.bytecode import compiled_launcher
from sandbox.crash import STDERR_KEPT, read_crash, read_fault, without_our_frames
from sandbox.errors import SandboxError
from sandbox.interpreter import Interpreter
from sandbox.jail import Contents, jail_command
from sandbox.job import Ending, Job, JobResult, Program, ScriptRun
from sandbox.syscalls import compiled_filter

PACKAGE = Path(__file__).resolve().parent

# Every task copies up to this much of its files, beside its script, and gets links to the rest.
COPIED_BYTES = 256 << 10
_OTHER_CODECS = (".bz2", ".deflate", ".lz4", ".snappy", ".zst")


class JobFolder:
    def __init__(
        self,
        path: Path,
        programs: Mapping[str, Program],
        python: Interpreter,
        limits: Limits,
        keep: int = 0,
    ) -> None:
        self.path = path
        for name in ("reports", "failures", "written"):
            (path / name).mkdir()
        commands, jails = {}, {}
        for name, program in programs.items():
            jail = _contents(program, f"code/{name}", limits)
            for file_name, content in program.files.items():
                place_file(content, path / jail.code / file_name)
            commands[name] = (program.script, program.writes, jail_command(jail, python))
            jails[name] = tuple(jail)  # from which a cluster's node makes commands of its own
        plan = {"programs": commands, "jails": jails, "limits": _plain(limits) | {"keep": keep}}
        (path / "plan").write_bytes(marshal.dumps(plan))
        (path / "seccomp").write_bytes(compiled_filter())
        (path / "launcher").write_bytes(compiled_launcher(python))

    @classmethod
    def for_job(cls, path: Path, job: Job) -> "JobFolder":
        mappers = {f"map-{number}": each.mapper for number, each in enumerate(job.inputs)}
        others = {"combine": job.combiner, "reduce": job.reducer}
        programs = mappers | {phase: program for phase, program in others.items() if program}
        return cls(path, programs, job.python, job.limits, job.keep)

    def cancel(self) -> None:
        """Stops every task, by a failure that ranks before them all."""
        (self.path / "failures" / "0").mkdir(exist_ok=True)

    def result(self, engine_error: str | None, output: Path | None = None) -> JobResult:
        """What the wardens reported. An error that no script explains is our own.

        A file that the tasks wrote is put into `output`, the job's output folder.
        """
        tasks: list[ScriptRun] = []
        counters: set[tuple[bytes, bytes]] = set()
        for report in sorted((self.path / "reports").iterdir()):
            task = _read_report(report)
            counters.update(task.counters)
            if task.ending is Ending.OK and len(counters) > fixed.COUNTERS:
                task = replace(task, ending=Ending.COUNTERS)
            if task.ending is Ending.BROKEN:
                raise SandboxError(f"The jail failed: {task.stderr.decode(errors='replace')}")
            if task.ending is not Ending.CANCELLED:
                tasks.append(task)
        result = JobResult(tuple(tasks))
        if engine_error is not None and result.failure is None:
            raise SandboxError(engine_error)
        pieces = sorted((self.path / "written").iterdir())
        if output and pieces and not result.failure:
            return replace(result, written=join_files(pieces, output / "_written"))
        return result


def input_name(job: Job, number: int) -> str:
    """Where an input lies within a job's folder. The warden picks the mapper by this path."""
    each = job.inputs[number]
    # Hadoop skips a name that starts with _ or a dot, and reads some characters as a pattern.
    file_name = re.sub(r"[^A-Za-z0-9._-]", "_", each.file_name).lstrip("._") or "file"
    if file_name.endswith(_OTHER_CODECS):  # or Hadoop alone would unpack it
        file_name += ".txt"
    return f"input/{number}/{each.name}/{file_name}"


def place_file(content: bytes | Path, target: Path) -> None:
    """Links a file of our own where it can, since a dataset may be gigabytes."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, bytes):
        target.write_bytes(content)
        return
    if content.stat().st_uid == os.geteuid():
        try:
            target.hardlink_to(content.resolve())
            return
        except OSError:  # another file system
            pass
    shutil.copyfile(content, target)


def join_files(parts: Sequence[Path], target: Path) -> Path:
    """One after another, each starting on a new line."""
    with target.open("wb") as whole:
        for part in parts:
            with part.open("rb") as file:
                shutil.copyfileobj(file, whole)
                if file.tell() and part is not parts[-1]:
                    file.seek(-1, os.SEEK_END)
                    whole.write(b"" if file.read() == b"\n" else b"\n")
    return target


def _read_report(path: Path) -> ScriptRun:
    fields = marshal.loads(path.read_bytes())
    ending, stderr = Ending(fields["ending"]), without_our_frames(fields["stderr"])
    record, crash = fields.pop("crash_record", b""), None
    if ending in (Ending.CRASH, Ending.MEMORY):
        fault, stderr = read_fault(stderr)
        crash = read_crash(record) or fault
    return ScriptRun(**fields | {"ending": ending, "stderr": stderr[-STDERR_KEPT:], "crash": crash})


def _contents(program: Program, code: str, limits: Limits) -> Contents:
    sizes = {name: _space_taken(content) for name, content in program.files.items()}
    copied, linked, copied_bytes = [program.script], [], 0
    for name in sorted(sizes, key=sizes.__getitem__):
        if name in (program.script, program.writes):
            continue
        if copied_bytes + sizes[name] <= COPIED_BYTES:
            copied.append(name)
            copied_bytes += sizes[name]
        else:
            linked.append(name)
    scratch_mb = fixed.SCRATCH_MB + (fixed.WRITTEN_MB if program.writes else 0)
    # Copies count as memory, so more room than that would be of no use.
    copies_bytes = min(sum(sizes[name] for name in linked), limits.memory_mb * MB)
    return Contents(
        code=code,
        script=program.script,
        args=tuple(program.args),
        copied=tuple(copied),
        linked=tuple(linked),
        scratch_bytes=scratch_mb * MB + sum(sizes[name] for name in copied),
        copies_bytes=copies_bytes + fixed.SCRATCH_MB * MB,
    )


def _space_taken(content: bytes | Path) -> int:
    """In a tmpfs, which gives out whole pages."""
    size = len(content) if isinstance(content, bytes) else content.stat().st_size
    return size + -size % resource.getpagesize()


def _plain(limits: Limits) -> dict[str, float]:
    return {
        "memory": limits.memory_mb * MB,
        "cpu_seconds": limits.cpu_seconds,
        "idle_seconds": limits.idle_seconds,
        "wall_seconds": limits.wall_seconds,
        "output": limits.output_mb * MB,
        "output_lines": limits.output_lines,
        "line": fixed.LINE_MB * MB,
        "counters": fixed.COUNTERS,
        "open_files": fixed.OPEN_FILES,
        "scratch_files": fixed.SCRATCH_FILES,
    }
