"""Starts the wardens that Hadoop does not start itself.

They are forked from one small process, which takes a tenth of the time of starting Python.
"""

import marshal
import os
import socket
import subprocess
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BufferedReader
from typing import IO, NamedTuple

from sandbox.jail.source import PACKAGE
from sandbox.jail.warden_folder import WardenFolder
from sandbox.priority import prioritised
from sandbox.runtimes.python import own_interpreter
from sandbox.warden.forker import SUCCESS

_FORKER = "import sys; sys.path += sys.argv[1:]; from sandbox.warden.forker import serve; serve()"


class _Forker(NamedTuple):
    process: subprocess.Popen[bytes]
    requests: socket.socket


class Wardens:
    """Runs scripts under wardens, for any number of threads. The forker starts at first use."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._forker: _Forker | None = None

    def run(
        self,
        folder: WardenFolder,
        phase: str,
        variables: dict[str, str],
        blocks: Iterable[bytes],
        read: Callable[[BufferedReader], object],
    ) -> str | None:
        """Runs one of the folder's programs on `blocks`, and has `read` take its stdout.

        Returns an error if the script or its warden failed, and otherwise None.
        """
        stdin_end, stdin = os.pipe()
        stdout, stdout_end = os.pipe()
        stderr, stderr_end = os.pipe()
        ends = [stdin_end, stdout_end, stderr_end]
        with (
            open(stdin, "wb") as script_input,
            open(stderr, "rb") as complaints,
            ThreadPoolExecutor(1) as feeder,
            open(stdout, "rb") as script_output,
        ):
            try:
                self._send(marshal.dumps((str(folder.path), phase, variables)), ends)
            finally:
                for end in ends:
                    os.close(end)
            feeding = feeder.submit(_feed, blocks, script_input)
            try:
                read(script_output)
            except BaseException:
                folder.cancel()
                script_output.close()
                raise
            finally:
                said = complaints.read()  # ends when the warden does
            feeding.result()
        return None if said == SUCCESS else f"A warden failed: {said.decode(errors='replace')}"

    def close(self) -> None:
        if self._forker:
            self._forker.requests.close()
            self._forker.process.wait()
            self._forker = None

    def _send(self, request: bytes, streams: list[int]) -> None:
        with self._lock:
            if self._forker is None or self._forker.process.poll() is not None:
                self.close()
                self._forker = _start_forker()
            socket.send_fds(self._forker.requests, [request], streams)


def _start_forker() -> _Forker:
    ours, its = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with its:
        command = [
            str(own_interpreter().executable),
            "-I",
            "-S",
            "-c",
            _FORKER,
            str(PACKAGE.parent),
        ]
        # In a session of its own, so that Ctrl-C reaches the engine alone, which then tidies up.
        process = subprocess.Popen(
            prioritised(command),
            stdin=its.fileno(),
            stdout=subprocess.DEVNULL,
            env={},
            start_new_session=True,
        )
    return _Forker(process, ours)


def _feed(blocks: Iterable[bytes], stdin: IO[bytes]) -> None:
    with suppress(BrokenPipeError), stdin:  # the script failed, and its report says how
        stdin.writelines(blocks)
