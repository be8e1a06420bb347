"""A warm JVM, in a container of its own with no network."""

import json
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import parse_qsl, quote

from sandbox.jail.command import ISOLATION, bubblewrap, read_only
from sandbox.jail.wardens import RunningWarden
from sandbox.priority import prioritised
from sandbox.streaming.hadoop.install import Hadoop
from sandbox.streaming.hadoop.pipes import NamedPipes

# Hadoop reads commas, colons and stars in a path as syntax, so it never sees the host's.
WORKSPACE = Path("/mapgrade-jobs")
# Pairs of pipes that are ready at any time, so that tasks which start together need not wait.
_PIPES_ON_OFFER = 4
_SYSTEM = tuple(map(Path, ("/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64")))
JAVA_OPTIONS = (
    "-Xmx1g",
    # Without this and a fixed -Xmn, the heap grows with a job's garbage, not with what it holds.
    "-XX:MinHeapFreeRatio=10",
    "-XX:-UsePerfData",
    "-XX:+ExitOnOutOfMemoryError",
    # Its stdout is for the driver's replies alone.
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Xlog:all=warning:stderr",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
    # These warn of the same harmless things in every job.
    "-Dorg.slf4j.simpleLogger.log.org.apache.hadoop.metrics2=error",
    "-Dorg.slf4j.simpleLogger.log.org.apache.hadoop.mapreduce.JobResourceUploader=error",
)
# The optimising compiler takes more CPU time than it saves on a small job.
# With less room for old objects, each job's sort buffers would bring on a full collection.
_FOR_SMALL_JOBS = ("-XX:TieredStopAtLevel=1", "-Xms80m", "-Xmn16m")
# A sorted buffer is read in no order, which is quicker with large pages.
_FOR_LARGE_JOBS = ("-XX:+UseTransparentHugePages", "-Xmn64m")

StartScript = Callable[[str, dict[str, str], int, int], RunningWarden]
"""Starts a script, given its phase, its task's settings, its stdin and its stdout."""


class Jvm:
    """A running `Driver`, which takes one job at a time."""

    def __init__(self, hadoop: Hadoop, workspace: Path, is_for_large_jobs: bool) -> None:
        """Starts it. One that is not for large jobs can run them, but slowly."""
        self.is_for_large_jobs = is_for_large_jobs
        self.jobs_run = 0
        self._log = workspace / "jvm.log"
        self._pipes = NamedPipes(workspace)
        self._wardens: dict[RunningWarden, str] = {}
        """Those that run, each with the path of its pipes as the JVM knows it."""
        # Hadoop wants a name for its user, and an address for its host.
        (workspace / "passwd").write_text("hadoop:x:1000:1000::/tmp:/bin/false\n")
        (workspace / "hosts").write_text("127.0.0.1 localhost\n")
        java = [*hadoop.local_java, *JAVA_OPTIONS, f"-XX:SharedArchiveFile={hadoop.archive}"]
        java += _FOR_LARGE_JOBS if is_for_large_jobs else _FOR_SMALL_JOBS
        java += [f"-Djdk.net.hosts.file={WORKSPACE / 'hosts'}", "Driver"]
        info, info_end = os.pipe()
        container = [bubblewrap(), *ISOLATION, "--as-pid-1", "--info-fd", str(info_end)]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                prioritised([*container, *_mounts(hadoop, workspace), *java]),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                pass_fds=[info_end],
                env={"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "MALLOC_ARENA_MAX": "1"},
                start_new_session=True,
            )
        os.close(info_end)
        with open(info, "rb") as file:
            self.pid: int | None = json.loads(file.read() or "{}").get("child-pid")
        for _ in range(_PIPES_ON_OFFER):
            self._offer_pipes()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, arguments: Sequence[str], timeout: float, start_script: StartScript) -> str:
        """Has the driver run a job, and starts the scripts that it asks for.

        Returns its reply, or "died" or "hung". Then call `wait_for_scripts`.
        """
        said = self._process.stdout
        assert said
        if self.jobs_run:
            os.truncate(self._log, 0)
        self.jobs_run += 1
        self._tell(request(arguments))
        deadline = time.monotonic() + timeout
        unfinished = b""
        while ready := _readable([said, *self._wardens], deadline):
            for warden in [each for each in self._wardens if each in ready]:
                self._report_end(warden)
            if said not in ready:
                continue
            if not (text := said.read(1 << 16)):
                return "died"
            *lines, unfinished = (unfinished + text).split(b"\n")
            for line in lines:
                word, *rest = line.decode(errors="replace").split(" ")
                if word != "start":
                    return word
                self._start(start_script, *rest)
        return "hung"

    def wait_for_scripts(self) -> None:
        """Waits for any script that has outlasted its job, as after a task's failure."""
        for warden in list(self._wardens):
            self._report_end(warden)

    def log(self) -> str:
        """Returns the start of what the JVM has logged during its latest job."""
        with self._log.open("rb") as file:
            return file.read(6000).decode(errors="replace")

    def stop(self) -> None:
        """Kills the JVM, and returns once it and its scripts have gone."""
        if self.alive and self.pid:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        self._process.wait()
        self._pipes.close()
        self.wait_for_scripts()
        self._process.communicate()
        self._log.unlink()

    def _start(self, start_script: StartScript, pipes: str, phase: str, *pairs: str) -> None:
        settings = dict(parse_qsl("&".join(pairs), keep_blank_values=True))
        warden = start_script(phase, settings, *self._pipes.take(PurePath(pipes).name))
        self._wardens[warden] = pipes
        self._offer_pipes()

    def _report_end(self, warden: RunningWarden) -> None:
        pipes = self._wardens.pop(warden)
        error = warden.wait()
        if error:
            with self._log.open("a") as log:
                print(error, file=log)
        self._tell(f"end {pipes} {1 if error else 0}\n".encode())

    def _offer_pipes(self) -> None:
        self._tell(f"offer {WORKSPACE / self._pipes.make_pair()}\n".encode())

    def _tell(self, line: bytes) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # it has died, which reading from it will show
            self._process.stdin.write(line)


def _readable(sources: list[Any], deadline: float) -> list[Any]:
    """Waits until some of these can be read, and gives those. It gives none at the deadline."""
    with selectors.PollSelector() as selector:
        for source in sources:
            selector.register(source, selectors.EVENT_READ)
        return [key.fileobj for key, _ in selector.select(deadline - time.monotonic())]


def request(arguments: Sequence[str]) -> bytes:
    """Encodes a job's command line as the one line that the driver reads."""
    return " ".join(quote(word, safe="") for word in arguments).encode() + b"\n"


def _mounts(hadoop: Hadoop, workspace: Path) -> list[str]:
    """Returns the container's mounts: the workspace to write to, and all else read-only."""
    needed = {hadoop.java_home, hadoop.driver}
    needed.update(jar.parent for jar in hadoop.jars)
    words = ["--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"]
    for top in _SYSTEM:
        if top.is_symlink():
            words += ["--symlink", str(top.readlink()), str(top)]
        elif top.exists():
            words += read_only(top)
    words += read_only(*sorted(path for path in needed if not set(_SYSTEM) & set(path.parents)))
    words += ["--ro-bind", str(workspace / "passwd"), "/etc/passwd"]
    return [*words, "--bind", str(workspace), str(WORKSPACE), "--chdir", "/tmp"]
