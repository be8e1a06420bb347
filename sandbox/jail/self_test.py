"""Proves, before anything is graded, that a jail on this host really contains a script."""

import logging
from dataclasses import replace
from pathlib import Path

from core.jobs.limits import Limits
from sandbox.errors import SandboxError
from sandbox.jail.inside.layout import SHIPPED_FOLDER
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.jail.workspace import Workspace
from sandbox.runtimes.python import Interpreter

_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")

_PROBE = b"""
import _socket, os, sys
attempts = {
    "start a process": lambda: os.fork() or os._exit(0),
    "open a socket": _socket.socket,
    "see the host's files": lambda: os.stat(sys.argv[1]),
    "see /proc": lambda: os.stat("/proc/self"),
    "write to /": lambda: open("/probe", "w"),
    "write to its stored code": lambda: open(sys.argv[2], "a"),
    "take more memory than its limit": lambda: bytes(64 << 20),
}
for name, attempt in attempts.items():
    try:
        attempt()
    except (OSError, MemoryError):
        continue
    print(name)
"""
PROBE_LIMITS = Limits(memory_mb=32)

log = logging.getLogger(__name__)


def probe(host_file: Path) -> Program:
    """Makes a program that tries to get out of its jail, and prints each way that worked."""
    return Program("probe.py", {"probe.py": _PROBE}, (str(host_file), f"{SHIPPED_FOLDER}/probe.py"))


def self_test(python: Interpreter, workspace: Workspace) -> None:
    """Runs the probe, and raises `SandboxError` with the remedy unless the jail holds it."""
    refuse_breaches(_breaches(python, workspace, is_public=False))


def allow_sharing(python: Interpreter, workspace: Workspace) -> None:
    """Lets public programs use shared jails, if one starts and holds the probe.

    On a Python that was built without `ctypes`, none starts. Every script then gets its own jail.
    """
    workspace.wardens.sharing.add(python)
    try:
        refuse_breaches(_breaches(python, workspace, is_public=True))
    except SandboxError as error:
        workspace.wardens.sharing.discard(python)
        log.warning("Grading is slower, as Python %s shares no jail: %s", python.version, error)


def _breaches(python: Interpreter, workspace: Workspace, is_public: bool) -> list[str]:
    with workspace.folder() as folder:
        output = folder / "breaches"
        program = replace(probe(output), is_public=is_public)
        try:
            run = run_program(
                program, python, PROBE_LIMITS, workspace, output, is_student_code=False
            )
        except SandboxError as error:
            raise with_remedy(error) from error
        if run.ending is not Ending.OK:
            raise SandboxError(f"Python does not run in the jail: {run.stderr.decode().strip()}")
        return output.read_text().splitlines()


def refuse_breaches(breaches: list[str]) -> None:
    """Raises `SandboxError` if a probe found any way out."""
    if breaches:
        raise SandboxError(
            f"A jailed script could {', '.join(breaches)}. "
            "Run Mapgrade on a stock Linux kernel with your distribution's bubblewrap."
        )


def with_remedy(error: SandboxError) -> SandboxError:
    """Adds to the error of a jail that did not start how to mend the host, if that is known."""
    return SandboxError(f"{str(error).strip()}\n{_remedy(str(error))}".strip())


def _remedy(error: str) -> str:
    """Says how to mend the host, given bubblewrap's error."""
    if "bwrap:" not in error:
        return ""
    if "Unknown option" in error:
        return "Install bubblewrap 0.7 or later."
    if _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text().strip() == "1":
        return (
            "AppArmor keeps bubblewrap from making user namespaces. Allow it:\n"
            "  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }'"
            " | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap"
        )
    return (
        "bubblewrap needs user namespaces: sudo sysctl user.max_user_namespaces=15000\n"
        "In a container, give it the workers' security options from docker-compose.yml."
    )
