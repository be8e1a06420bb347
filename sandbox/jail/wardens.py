"""Starts wardens.

They are forked from one small process, which takes a tenth of the time of starting Python. One that
has a shared jail stays, and is used again.
"""

import fcntl
import marshal
import os
import socket
import subprocess
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader
from itertools import chain
from typing import IO, NamedTuple

from sandbox.jail.source import PACKAGE
from sandbox.jail.warden_folder import SharedCommand, WardenFolder
from sandbox.priority import prioritised
from sandbox.runtimes.python import Interpreter, own_interpreter
from sandbox.warden.forker import STAYING, SUCCESS

_FORKER = "import sys; sys.path += sys.argv[1:]; from sandbox.warden.forker import serve; serve()"
_SMALL_INPUT = 64 << 10


class _Forker(NamedTuple):
    process: subprocess.Popen[bytes]
    requests: socket.socket


@dataclass(frozen=True)
class RunningWarden:
    """A warden that has been given a script to run."""

    complaints: BufferedReader
    """Its stderr, which ends when it is done."""
    _folder: WardenFolder
    _settle: Callable[[bool], None]

    def fileno(self) -> int:
        """Gives a descriptor that can be read once it is done."""
        return self.complaints.fileno()

    def wait(self) -> str | None:
        """Waits until it is done. Returns an error if the script or the warden failed."""
        with self.complaints:
            said = self.complaints.read()
        self._settle(said == STAYING)
        if not said:
            self._folder.has_lost_a_warden = True
        if said in (SUCCESS, STAYING):
            return None
        return f"A warden failed: {said.decode(errors='replace')}"


class Wardens:
    """Runs scripts under wardens, for any number of threads. The forker starts at first use."""

    def __init__(self) -> None:
        self.sharing: set[Interpreter] = set()
        """The Pythons whose jails may be shared, as the self-test has found."""
        self._lock = threading.Lock()
        self._forker: _Forker | None = None
        self._idle: defaultdict[SharedCommand, list[socket.socket]] = defaultdict(list)

    def run(
        self,
        folder: WardenFolder,
        phase: str,
        variables: Mapping[str, str],
        blocks: Iterable[bytes],
        read: Callable[[BufferedReader], object],
    ) -> str | None:
        """Runs one of the folder's programs on `blocks`, and has `read` take its stdout.

        Returns an error if the script or its warden failed, and otherwise None.
        """
        rest = iter(blocks)
        start = _start_of(rest)
        stdin_end, stdin = os.pipe()
        stdout, stdout_end = os.pipe()
        with (
            open(stdin, "wb") as script_input,
            ThreadPoolExecutor(1) as feeder,
            open(stdout, "rb") as script_output,
        ):
            # A small input is put in the pipe at once, which spares it a thread.
            is_small = len(start) <= min(_SMALL_INPUT, fcntl.fcntl(stdin, fcntl.F_GETPIPE_SZ))
            if is_small:
                _feed([start], script_input)
            warden = self.start(folder, phase, variables, stdin_end, stdout_end)
            feeding = None if is_small else feeder.submit(_feed, chain([start], rest), script_input)
            try:
                read(script_output)
            except BaseException:
                folder.cancel()
                script_output.close()
                raise
            finally:
                error = warden.wait()
            if feeding:
                feeding.result()
        return error

    def start(
        self,
        folder: WardenFolder,
        phase: str,
        variables: Mapping[str, str],
        stdin: int,
        stdout: int,
    ) -> RunningWarden:
        """Starts one of the folder's programs between two descriptors, which it then closes."""
        request = marshal.dumps((str(folder.path), phase, dict(variables)))
        command = folder.shared_command if folder.python in self.sharing else None
        stderr, stderr_end = os.pipe()
        streams = [stdin, stdout, stderr_end]
        try:
            if command is None:
                self._ask_forker(request, streams)
                return RunningWarden(open(stderr, "rb"), folder, lambda _: None)
            warden = self._ask_one_that_stays(command, request, streams)
        except BaseException:
            os.close(stderr)
            raise
        finally:
            for stream in streams:
                os.close(stream)

        def settle(is_staying: bool) -> None:
            if is_staying:
                self._idle[command].append(warden)
            else:
                warden.close()

        return RunningWarden(open(stderr, "rb"), folder, settle)

    def close(self) -> None:
        for idle in self._idle.values():
            while idle:
                idle.pop().close()
        self._stop_forker()

    def _ask_one_that_stays(
        self, command: SharedCommand, request: bytes, streams: Sequence[int]
    ) -> socket.socket:
        """Sends the request to an idle warden that has such a jail, or else to a new one."""
        with suppress(IndexError):
            while True:
                warden = self._idle[command].pop()
                with suppress(ConnectionError):  # it has ended meanwhile
                    socket.send_fds(warden, [request], streams)
                    return warden
                warden.close()
        warden, its_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with its_end:
            self._ask_forker(b"stay", [its_end.fileno()])
            socket.send_fds(warden, [request], streams)
        return warden

    def _ask_forker(self, request: bytes, descriptors: Sequence[int]) -> None:
        with self._lock:
            if self._forker is None or self._forker.process.poll() is not None:
                self._stop_forker()
                self._forker = _start_forker()
            socket.send_fds(self._forker.requests, [request], descriptors)

    def _stop_forker(self) -> None:
        if self._forker:
            self._forker.requests.close()
            self._forker.process.wait()
            self._forker = None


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


def _start_of(blocks: Iterator[bytes]) -> bytes:
    """Takes all the blocks of a small input, and of any other enough to show that it is not."""
    taken = bytearray()
    for block in blocks:
        taken += block
        if len(taken) > _SMALL_INPUT:
            break
    return bytes(taken)


def _feed(blocks: Iterable[bytes], stdin: IO[bytes]) -> None:
    with suppress(BrokenPipeError), stdin:  # the script failed, and its report says how
        stdin.writelines(blocks)
