"""A task's command on a cluster's node: proves the jail there, then becomes the warden.

A script that fails does not fail its Hadoop task. Hadoop would end the job at whichever failure
came first in time, and the verdict must come from the one that is first in the input.
"""

import fcntl
import marshal
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.jail.bytecode import compiled_launcher
from sandbox.jail.command import Contents, jail_command
from sandbox.runtimes.python import Interpreter, find_interpreter
from sandbox.warden.main import drain_input, main

_WARDEN = (
    "import os, sys; sys.path.append(sys.argv[1]); from sandbox.warden.main import main; "
    "os._exit(main(sys.argv[2], 'program'))"
)


def run_task(shipped: str, version: str, machine: str, phase: str) -> int:
    """Runs one script on this node, and returns 0 however it ends.

    `shipped` is the unpacked jar. TaskReports makes the task's folder, and sends it back.
    """
    attempt = os.environ["mapreduce_task_attempt_id"]  # noqa: SIM112 - Hadoop's name
    folder = Path(f"mapgrade-{attempt}").resolve()
    try:
        _prepare(Path(shipped), folder, version, machine)
    except (SandboxError, OSError) as error:
        reason = f"on the node {os.uname().nodename}: {error}".encode(errors="replace")
        report = {"phase": phase, "script": "", "ending": "broken", "stderr": reason}
        (folder / f"reports/0-{os.urandom(8).hex()}").write_bytes(marshal.dumps(report))
        (folder / "failures/0").mkdir(exist_ok=True)
    else:
        main(str(folder), phase)
    drain_input()
    return 0


def _prepare(shipped: Path, folder: Path, version: str, machine: str) -> None:
    """Checks the node and fills the task's folder, once however often a combiner starts."""
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (folder / "plan").exists():
            return
        if os.uname().machine != machine:
            raise SandboxError(f"it is not {machine}, for which the system call filter was made.")
        python = find_interpreter(version)
        if not python.version.startswith(f"{version}."):
            raise SandboxError(f"Python {version}, which the worker uses, is not installed.")
        _self_test(shipped, folder, python)
        _complete_folder(shipped / "job", folder, python)


def _self_test(shipped: Path, parent: Path, python: Interpreter) -> None:
    """Runs the probe in a jail on this node, and raises `SandboxError` unless it holds."""
    with tempfile.TemporaryDirectory(dir=parent) as name:
        folder = Path(name)
        for part in ("reports", "failures"):
            (folder / part).mkdir()
        _complete_folder(shipped / "probe", folder, python)
        command = [sys.executable, "-I", "-S", "-B", "-c", _WARDEN, str(shipped), name]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env={})
        if done.returncode != 0:
            said = [marshal.loads(file.read_bytes())["stderr"] for file in folder.glob("reports/*")]
            raise SandboxError(b"".join([*said, done.stderr]).decode(errors="replace").strip())
        if breaches := done.stdout.decode().splitlines():
            raise SandboxError(f"a jailed script could {', '.join(breaches)}.")


def _complete_folder(source: Path, folder: Path, python: Interpreter) -> None:
    """Completes a job's folder, with commands for this node's bubblewrap and Python."""
    plan = marshal.loads((source / "plan").read_bytes())
    for name, (script, writes, _) in plan["programs"].items():
        command = jail_command(Contents(*plan["jails"][name]), python)
        plan["programs"][name] = (script, writes, command)
    for name in ("code", "packages", "seccomp"):
        (folder / name).symlink_to(source / name)
    (folder / "launcher").write_bytes(compiled_launcher(python))
    (folder / "plan").write_bytes(marshal.dumps(plan))
