"""Runs the JVM that talks to the cluster, one for each job, and knows when to give up."""

import os
import select
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath

from sandbox.errors import SandboxError
from sandbox.jail.warden_folder import WardenFolder
from sandbox.streaming.hadoop.install import Hadoop
from sandbox.streaming.hadoop.jvm import JAVA_OPTIONS, request

# Longer than ClusterDriver allows itself for killing a job and removing its files.
_TIDYING_SECONDS = 70
_LOG_KEPT = 3000


@dataclass
class Client:
    """Submits jobs to a cluster.

    Its JVM has the worker's network and Hadoop credentials, and never starts a script.
    """

    hadoop: Hadoop
    configuration: Path
    silence_seconds: float = 300
    """How long the cluster may go without answering, or leave the job in its queue."""

    def run(
        self, folder: WardenFolder, remote: PurePath, arguments: Sequence[str], patience: float
    ) -> None:
        """Sends `job.jar` and `input` from the folder, and brings back `output` and `tasks`.

        If the folder is cancelled, the job is killed as soon as it is seen to run.
        """
        class_path = [self.configuration, self.hadoop.driver, *self.hadoop.jars]
        java = [str(self.hadoop.java_home / "bin/java"), *JAVA_OPTIONS, "-XX:TieredStopAtLevel=1"]
        java += ["-XX:+UseSerialGC", "-Xmn16m", "-Djava.io.tmpdir=."]
        java += ["-cp", os.pathsep.join(map(str, class_path))]
        log_path = folder.path / "client.log"
        with log_path.open("wb") as log:
            # In a session of its own, so that it outlives a killed worker and tidies up.
            process = subprocess.Popen(
                [*java, "ClusterDriver", str(remote)],
                cwd=folder.path,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                start_new_session=True,
            )
        try:
            reply = self._converse(process, folder, arguments, time.monotonic() + patience)
        finally:
            _stop(process)
        if reply != "done":
            said = log_path.read_bytes()[-_LOG_KEPT:].decode(errors="replace")
            raise SandboxError(f"The job on the cluster {reply}\n{said}".strip())

    def _converse(
        self,
        process: subprocess.Popen[bytes],
        folder: WardenFolder,
        arguments: Sequence[str],
        deadline: float,
    ) -> str:
        """Sends the request, and returns the driver's reply or the reason for giving up on it."""
        assert process.stdin
        assert process.stdout
        with suppress(BrokenPipeError):
            process.stdin.write(request(arguments))
        replies = select.poll()
        replies.register(process.stdout, select.POLLIN)
        while time.monotonic() < deadline:
            if not replies.poll(1000 * self.silence_seconds):
                return f"did not start, or was not heard of, for {self.silence_seconds:g} s."
            line = process.stdout.readline()
            if line != b"\n":
                return line.decode(errors="replace").strip() or "lost its client."
            folder.raise_if_cancelled()
        return "took too long."


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Closes the driver's stdin, which tells it to kill the job and remove its files."""
    try:
        process.communicate(timeout=_TIDYING_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.communicate()
