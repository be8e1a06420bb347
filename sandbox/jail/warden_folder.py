"""The folder through which an engine and its wardens talk. No script can see it."""

import marshal
import os
import resource
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from core.jobs import limits as fixed
from core.jobs.limits import MB, JobLimits, Limits
from sandbox.errors import CancelledError, KilledError, SandboxError
from sandbox.files.placing import place_file
from sandbox.jail.bytecode import compiled_launcher
from sandbox.jail.command import Contents, jail_command, script_arguments, shared_jail_command
from sandbox.jail.crash import STDERR_KEPT, read_crash, read_fault, without_our_frames
from sandbox.jail.inside.layout import MAX_REQUEST
from sandbox.jail.program import Ending, Program, ScriptRun
from sandbox.jail.syscalls import compiled_filter, shared_jail_filter
from sandbox.runtimes.packages.package import Package
from sandbox.runtimes.python import Interpreter

# A jail gets copies of up to this much of a program's files, beside its script, and links to
# the rest.
COPIED_BYTES = 256 << 10
_USUAL_SCRATCH = fixed.SCRATCH_MB * MB + COPIED_BYTES
# A shared jail is told a script's arguments and variables in one message.
_MAX_SHARED_TEXT = MAX_REQUEST // 8
# A failure that ranks before every script run, and so stops them all. "0" is a broken node's.
_CANCELLED = "failures/-cancelled"

SharedCommand = tuple[str, ...]


class WardenFolder:
    """Holds some programs and the plan for their jails, and takes their wardens' reports."""

    def __init__(
        self,
        path: Path,
        programs: Mapping[str, Program],
        python: Interpreter,
        limits: Limits,
        keep: int = 0,
        together: JobLimits | None = None,
    ) -> None:
        """Fills the empty folder. A report holds `keep` bytes of its script's input and output."""
        self.path = path
        self.python = python
        self.has_lost_a_warden = False
        for name in ("reports", "failures", "written", "packages"):
            (path / name).mkdir()
        packages = {each for program in programs.values() for each in program.packages}
        for package in packages:
            (path / "packages" / package.name).symlink_to(package.folder)
        commands = {}
        jails: dict[str, Contents] = {}
        for name, program in programs.items():
            jail = _contents(program, f"code/{name}", limits)
            for file_name, content in program.files.items():
                place_file(content, path / jail.code / file_name)
            commands[name] = (program.script, program.writes, jail_command(jail, python))
            jails[name] = jail
        warden_limits = _limits_for_warden(limits, packages) | {"keep": keep}
        plan: dict[str, object] = {"programs": commands, "limits": warden_limits}
        # From these a cluster's node makes commands of its own.
        plan["jails"] = {name: tuple(jail) for name, jail in jails.items()}
        self.shared_command = _shared_command(programs, jails, python)
        """What starts a shared jail that all its programs may use, if there is such a jail."""
        if self.shared_command:
            plan["shared_command"] = self.shared_command
            plan["in_shared_jail"] = {
                name: (jail.code, jail.copied, script_arguments(jail), jail.env)
                for name, jail in jails.items()
            }
            (path / "shared-seccomp").write_bytes(shared_jail_filter())
        if together:
            plan["together"] = _what_runs_use_up(together)
        (path / "plan").write_bytes(marshal.dumps(plan))
        (path / "seccomp").write_bytes(compiled_filter())
        (path / "launcher").write_bytes(compiled_launcher(python))

    def cancel(self) -> None:
        """Stops every script."""
        (self.path / _CANCELLED).mkdir(exist_ok=True)

    def raise_if_cancelled(self) -> None:
        if (self.path / _CANCELLED).exists():
            raise CancelledError

    def script_runs(self, engine_error: str | None) -> tuple[ScriptRun, ...]:
        """Reads the wardens' reports, in the order of the input.

        Raises `SandboxError` if a jail broke, or if no script's failure explains `engine_error`.
        Raises `CancelledError` after any cancelling, since reports may then be missing.
        """
        self.raise_if_cancelled()
        if self.has_lost_a_warden:  # its script may have failed first, or have made another fail
            raise KilledError("Something killed a warden.")
        runs: list[ScriptRun] = []
        counters: set[tuple[bytes, bytes]] = set()
        for report in sorted((self.path / "reports").iterdir()):
            run = _read_report(report)
            counters.update(run.counters)
            if run.ending is Ending.OK and len(counters) > fixed.COUNTERS:
                run = replace(run, ending=Ending.COUNTERS)
            if run.ending is Ending.BROKEN:
                raise SandboxError(f"The jail failed: {run.stderr.decode(errors='replace')}")
            if run.ending is not Ending.CANCELLED:
                runs.append(run)
        if engine_error is not None and all(run.ending is Ending.OK for run in runs):
            raise SandboxError(engine_error)
        return tuple(runs)


def cancel_scripts(workspace: Path) -> None:
    """Cancels every wardens' folder in a workspace. Any thread may call it."""
    for name in os.listdir(workspace):
        with suppress(OSError):  # it is something else, or is cancelled already
            (workspace / name / _CANCELLED).mkdir()


def _shared_command(
    programs: Mapping[str, Program], jails: Mapping[str, Contents], python: Interpreter
) -> SharedCommand | None:
    """Gives the command of a shared jail, if every program is public and fits in one."""
    preloaded = {program.preloaded for program in programs.values()}
    if len(preloaded) > 1 or not all(program.is_public for program in programs.values()):
        return None
    for jail in jails.values():
        is_plain = not jail.linked and not jail.packages and jail.scratch_bytes == _USUAL_SCRATCH
        if not is_plain or len(marshal.dumps((jail.args, jail.env))) > _MAX_SHARED_TEXT:
            return None
    return tuple(shared_jail_command(python, _USUAL_SCRATCH, preloaded.pop()))


def _read_report(path: Path) -> ScriptRun:
    fields = marshal.loads(path.read_bytes())
    ending = Ending(fields["ending"])
    stderr = without_our_frames(fields["stderr"])
    record = fields.pop("crash_record", b"")
    crash = None
    if ending in (Ending.CRASH, Ending.MEMORY):
        fault, stderr = read_fault(stderr)
        crash = read_crash(record) or fault
    fields.update(ending=ending, stderr=stderr[-STDERR_KEPT:], crash=crash)
    return ScriptRun(**fields)


def _contents(program: Program, code: str, limits: Limits) -> Contents:
    """Decides which files a jail copies and which it links, and how much room it gets."""
    sizes = {name: _space_taken(content) for name, content in program.files.items()}
    copied = [program.script]
    linked = []
    copied_bytes = 0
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
        scratch_bytes=scratch_mb * MB + max(COPIED_BYTES, sum(sizes[name] for name in copied)),
        copies_bytes=copies_bytes + fixed.SCRATCH_MB * MB,
        packages=tuple(each.name for each in program.packages),
        env=tuple(f"{name}={value}" for name, value in program.env),
    )


def _space_taken(content: bytes | Path) -> int:
    """Returns a file's size in a tmpfs, which gives out whole pages."""
    size = len(content) if isinstance(content, bytes) else content.stat().st_size
    return size + -size % resource.getpagesize()


def _limits_for_warden(limits: Limits, packages: Collection[Package]) -> dict[str, float]:
    """Turns the limits into the plain numbers that a warden reads."""
    return {
        "memory": limits.memory_mb * MB,
        "package_libraries": sum(each.library_bytes for each in packages),
        "package_buffers": sum(each.reserved_bytes for each in packages),
        "idle_seconds": limits.idle_seconds,
        **_what_runs_use_up(limits),
        "line": fixed.LINE_MB * MB,
        "counters": fixed.COUNTERS,
        "open_files": fixed.OPEN_FILES,
        "scratch_files": fixed.SCRATCH_FILES,
    }


def _what_runs_use_up(limits: Limits | JobLimits) -> dict[str, float]:
    return {
        "cpu_seconds": limits.cpu_seconds,
        "wall_seconds": limits.wall_seconds,
        "output": limits.output_mb * MB,
        "output_lines": limits.output_lines,
    }
