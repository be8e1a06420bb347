"""A warm JVM, in a container of its own with no network."""

import json
import os
import select
import signal
import subprocess
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from sandbox.jail.command import ISOLATION, bubblewrap, read_only
from sandbox.jail.source import PACKAGE
from sandbox.priority import prioritised
from sandbox.runtimes.python import own_interpreter
from sandbox.streaming.hadoop.install import Hadoop

# Hadoop reads commas, colons and stars in a path as syntax, so it never sees the host's.
WORKSPACE = Path("/mapgrade-jobs")
WARDEN = WORKSPACE / "warden.py"
_WARDEN_CODE = f"""\
import os, sys
sys.path.append({str(PACKAGE.parent)!r})
from sandbox.warden.main import main
os._exit(main(*sys.argv[1:]))
"""
_SYSTEM = tuple(map(Path, ("/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64")))
JAVA_OPTIONS = (
    "-Xmx1g",
    # Without these two, the heap grows with a job's garbage, and not with what it holds.
    "-Xmn64m",
    "-XX:MinHeapFreeRatio=10",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:+DisplayVMOutputToStderr",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
)


class Jvm:
    """A running `Driver`, which takes one job at a time."""

    def __init__(self, hadoop: Hadoop, runtimes: Collection[Path], workspace: Path) -> None:
        """Starts it. Its jails can use the Pythons and the packages within `runtimes`."""
        self.runtimes = frozenset(runtimes)
        self.jobs_run = 0
        self._log = workspace / "jvm.log"
        (workspace / WARDEN.name).write_text(_WARDEN_CODE, encoding="utf-8")
        # Hadoop wants a name for its user, and an address for its host.
        (workspace / "passwd").write_text("hadoop:x:1000:1000::/tmp:/bin/false\n")
        (workspace / "hosts").write_text("127.0.0.1 localhost\n")
        java = [str(hadoop.java_home / "bin/java"), *JAVA_OPTIONS]
        java += [f"-Djdk.net.hosts.file={WORKSPACE / 'hosts'}"]
        java += ["-cp", os.pathsep.join(map(str, [hadoop.driver, *hadoop.jars])), "Driver"]
        info, info_end = os.pipe()
        # As pid 1, the JVM takes every task with it when it ends.
        container = [bubblewrap(), *ISOLATION, "--as-pid-1", "--info-fd", str(info_end)]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                prioritised([*container, *_mounts(hadoop, runtimes, workspace), *java]),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                pass_fds=[info_end],
                env={"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"},
                start_new_session=True,
            )
        os.close(info_end)
        with open(info, "rb") as file:
            self.pid: int | None = json.loads(file.read() or "{}").get("child-pid")

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, arguments: Sequence[str], timeout: float) -> str:
        """Sends a job to the driver, and returns its reply, or "died" or "hung"."""
        assert self._process.stdin
        assert self._process.stdout
        if self.jobs_run:
            os.truncate(self._log, 0)
        self.jobs_run += 1
        with suppress(BrokenPipeError):
            self._process.stdin.write(request(arguments))
        if not select.select([self._process.stdout], [], [], timeout)[0]:
            return "hung"
        return self._process.stdout.readline().decode(errors="replace").strip() or "died"

    def log(self) -> str:
        """Returns the start of what the JVM has logged during its latest job."""
        with self._log.open("rb") as file:
            return file.read(6000).decode(errors="replace")

    def stop(self) -> None:
        """Kills the JVM, and returns once every process in its container has gone."""
        if self.alive and self.pid:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        self._process.communicate()
        self._log.unlink()


def request(arguments: Sequence[str]) -> bytes:
    """Encodes a job's command line as the one line that the driver reads."""
    return " ".join(quote(word, safe="") for word in arguments).encode() + b"\n"


def _mounts(hadoop: Hadoop, runtimes: Collection[Path], workspace: Path) -> list[str]:
    """Returns the container's mounts: the workspace to write to, and all else read-only."""
    needed = {hadoop.java_home, hadoop.driver, PACKAGE, Path(bubblewrap())}
    needed.update(jar.parent for jar in hadoop.jars)
    needed.update([*runtimes, *own_interpreter().folders, own_interpreter().executable])
    words = ["--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"]
    for top in _SYSTEM:
        if top.is_symlink():
            words += ["--symlink", str(top.readlink()), str(top)]
        elif top.exists():
            words += read_only(top)
    words += read_only(*sorted(path for path in needed if not set(_SYSTEM) & set(path.parents)))
    words += ["--ro-bind", str(workspace / "passwd"), "/etc/passwd"]
    return [*words, "--bind", str(workspace), str(WORKSPACE), "--chdir", "/tmp"]
