"""One jail for a whole program: started early, given its files and limits later, and used once."""

import marshal
import os
import socket
import subprocess
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path, PurePosixPath
from typing import Any, Self

from sandbox.errors import SandboxError
from sandbox.files.placing import place_file
from sandbox.jail.program import Ending, ScriptRun
from sandbox.jail.source import PACKAGE
from sandbox.jail.workspace import Workspace
from sandbox.priority import prioritised
from sandbox.program_jail.channel import Channel, has_data
from sandbox.program_jail.command import SCRATCH_CEILING, given_path, prepare_command
from sandbox.program_jail.limits import WHILE_WAITING, TreeLimits
from sandbox.program_jail.scratch import Scratch
from sandbox.program_jail.setup import Setup
from sandbox.program_jail.syscalls import gate_filter, program_filter
from sandbox.program_jail.warden.serving import BEGUN, MEASURE, MESSAGE_BYTES, STOP
from sandbox.runtimes.python import own_interpreter

_WARDEN = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from sandbox.program_jail.warden.main import main; main(*map(int, sys.argv[2:]))"
)


class ProgramJail:
    """A running jail and its warden. Any one thread may use it at a time, and any may `stop` it."""

    scratch: Scratch
    """What the program wrote. It is there once `wait` or `measure` has returned."""

    def __init__(self, setup: Setup, workspace: Workspace) -> None:
        """Starts the command, and does not wait for it. `Sandbox.start_jail` is the usual way."""
        self.reports: list[bytes] = []
        """The lines of reports that `wait` or `measure` found unread."""
        self._given = setup.given
        self._report: dict[str, Any] | None = None
        with ExitStack() as resources:
            self._folder = resources.enter_context(workspace.folder())
            self.stdout = self._folder / "stdout"
            """All that the program has printed since `begin`."""
            self._channel = Channel()
            resources.callback(self._channel.close)
            self._control, warden_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
            resources.callback(self._control.close)
            with warden_end:
                self._start_warden(setup, warden_end)
            resources.callback(self._end_warden)
            self._resources = resources.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        """Whether the program is still running. Unasked, the warden speaks only of its end."""
        return self._report is None and not has_data(self._control.fileno(), 0)

    def give(self, path: str, content: bytes | Path) -> None:
        """Puts a file or a folder at `path`, which lies in one of the setup's given folders."""
        inside = PurePosixPath(path)
        if ".." in inside.parts or not any(map(inside.is_relative_to, self._given)):
            raise SandboxError(f"{path} is not in a folder that a jail is given.")
        target = given_path(self._folder, path)
        if isinstance(content, Path) and content.is_dir():
            target.mkdir(parents=True, exist_ok=True)
            for entry in content.iterdir():
                self.give(f"{path}/{entry.name}", entry)
        else:
            target.unlink(missing_ok=True)  # writing over a link would change the stored file
            place_file(content, target)

    def begin(self, limits: TreeLimits) -> None:
        """Holds the program to these limits, counted from now, and drops what it has printed."""
        self.reports = []
        self._channel.count_afresh()
        if self._report is None:
            self._tell_warden(marshal.dumps(asdict(limits)))
            self._hear_warden()

    def send(self, request: bytes) -> None:
        """Writes to the program's file of requests. If it has ended, `wait` says how."""
        self._channel.send(request)

    def receive(self, timeout: float | None = None) -> bytes | None:
        """Returns the program's next line of reports, or None if none came, or none can come."""
        line = self._channel.receive(timeout)
        if self._channel.has_overflowed:
            self.stop()
        return line

    def stop(self) -> None:
        """Kills the program. Unless it had ended or passed a limit, its run is cancelled."""
        self._tell_warden(STOP)

    def wait(self, phase: str = "program", script: str = "") -> ScriptRun:
        """Waits until every process has ended, and says how. Raises `SandboxError` for a fault."""
        # The warden ends the jail at its limits, and so the reports come to an end.
        while (line := self.receive()) is not None:
            self.reports.append(line)
        while self._report is None:
            self._hear_warden()
        return self._script_run(self._report, phase, script)

    def measure(self, phase: str = "program", script: str = "") -> ScriptRun:
        """Says what has been used since `begin`, and lets the program wait for the next `begin`.

        Its ending is `OK` if it lives on. If it has ended or passed a limit, this is `wait`.
        """
        while (line := self.receive(timeout=0)) is not None:
            self.reports.append(line)
        if self._report is None:
            self._tell_warden(MEASURE)
            report = self._hear_warden()
            if self._report is None:
                return self._script_run(report, phase, script)
        return self.wait(phase, script)

    def close(self) -> None:
        """Ends every process, and frees the scratch space and the given files."""
        self._resources.close()

    def _script_run(self, report: dict[str, Any], phase: str, script: str) -> ScriptRun:
        ending = Ending(report["ending"])
        if ending is Ending.BROKEN:
            raise SandboxError(f"The jail failed: {report['stderr'].decode(errors='replace')}")
        if self._channel.has_overflowed:
            ending = Ending.OUTPUT
        fields: dict[str, Any] = {**report, "ending": ending}
        return ScriptRun(phase=phase, script=script, **fields)

    def _start_warden(self, setup: Setup, control: socket.socket) -> None:
        plan = {
            # Only the jail: a warden that had to wait would be late to stop a flood.
            "command": prioritised(prepare_command(setup, self._folder)),
            "gate": gate_filter(),
            "limits": asdict(WHILE_WAITING),
            "file_bytes": SCRATCH_CEILING,
            "parent": os.getpid(),
        }
        (self._folder / "plan").write_bytes(marshal.dumps(plan))
        (self._folder / "seccomp").write_bytes(program_filter(setup.child_processes))
        command = [str(own_interpreter().executable), "-I", "-S", "-c", _WARDEN]
        with (self._folder / "warden.log").open("wb") as log, self._channel.far_ends() as ends:
            # In a session of its own, so that Ctrl-C reaches the caller alone, which tidies up.
            self._warden = subprocess.Popen(
                [*command, str(PACKAGE.parent), *map(str, ends)],
                stdin=control.fileno(),
                stdout=log,
                stderr=log,
                pass_fds=ends,
                cwd=self._folder,
                env={"PATH": os.environ.get("PATH", os.defpath)},
                start_new_session=True,
            )

    def _end_warden(self) -> None:
        self._control.shutdown(socket.SHUT_RDWR)
        self._warden.wait()

    def _tell_warden(self, message: bytes) -> None:
        with suppress(OSError):  # it has died, which `_hear_warden` finds, or the jail is closed
            self._control.send(message)

    def _hear_warden(self) -> dict[str, Any]:
        """Takes the warden's next message, and returns the report in it. The last one is kept."""
        try:
            message, roots, _, _ = socket.recv_fds(self._control, MESSAGE_BYTES, 1)
        except ConnectionResetError:
            message, roots = b"", []
        for root in roots:
            self._keep_scratch(root)
        if message == BEGUN:
            return {}
        report: dict[str, Any]
        if message:
            report = marshal.loads(message)
        else:
            said = (self._folder / "warden.log").read_bytes()
            report = {"ending": "broken", "stderr": b"its warden died. " + said}
        if not report.pop("is_running", False):
            self._report = report
        return report

    def _keep_scratch(self, root: int) -> None:
        if hasattr(self, "scratch"):
            os.close(root)
        else:
            os.set_inheritable(root, False)
            self._resources.callback(os.close, root)
            self.scratch = Scratch(root)
