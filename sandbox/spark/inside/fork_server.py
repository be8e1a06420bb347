"""Imports PySpark once, and then makes a copy of itself for each driver and each daemon.

It runs none of a program's code itself. The JVM writes a request to its stdin, and reads one line
of answer from its stdout. The arguments are Spark's own folder, and the file for records.
"""

import functools
import gc
import os
import select
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import parse_qs

from . import driver, records, relay, strays, workers

_LOOK_SECONDS = 0.1
_LOOK_SECONDS_AT_EXIT = 0.002

Role = Callable[[], None]
"""What a copy is to do. It is returned and not called, so that a copy can end as Python does."""


class ForkServer:
    """The process of which all others are copies."""

    def __init__(self, own_folder: str) -> None:
        self.own_folder = own_folder
        self.requests = open(os.dup(0), "rb")  # noqa: SIM115
        self.answers = open(os.dup(1), "wb", buffering=0)  # noqa: SIM115
        self.relays = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self.relays.bind(relay.address(own_folder))
        self.relays.listen()
        self.program_folder = os.getcwd()
        self.driver: int | None = None
        self.driver_pipe: int | None = None
        """It ends when the driver does. No signal tells of that in the jail."""
        for number, path, mode in (
            (0, os.devnull, os.O_RDONLY),
            (1, f"/proc/{os.getppid()}/fd/1", os.O_WRONLY),
        ):
            stream = os.open(path, mode)
            os.dup2(stream, number)
            os.close(stream)

    def serve(self) -> Role:
        """Serves until the JVM has gone. Only a copy returns."""
        self._answer("ready")
        while True:
            ready = self._wait()
            if self.driver_pipe in ready:
                self._close_driver_pipe()
            self._reap()
            if self.relays.fileno() in ready and (role := self._start_daemon()):
                return role
            if self.requests.fileno() in ready and (role := self._obey()):
                return role

    def _wait(self) -> list[int]:
        sources = [self.requests.fileno(), self.relays.fileno()]
        if self.driver is None:
            return select.select(sources, [], [])[0]
        if self.driver_pipe is None:
            return select.select(sources, [], [], _LOOK_SECONDS_AT_EXIT)[0]
        # A child of the driver may hold the pipe open.
        return select.select([*sources, self.driver_pipe], [], [], _LOOK_SECONDS)[0]

    def _obey(self) -> Role | None:
        name, _, query = self.requests.readline().decode().rstrip("\n").partition("?")
        if not name:
            os._exit(0)
        if name == "drive":
            return self._start_driver(parse_qs(query, keep_blank_values=True))
        if name == "end-strays":
            strays.end_all()
        self._reap()
        workers.send_last_error(self.own_folder)
        self._answer("tidy")
        return None

    def _start_driver(self, request: dict[str, list[str]]) -> Role | None:
        self.program_folder = os.path.dirname(request["main"][0]) or os.getcwd()
        self.driver_pipe, its_end = os.pipe()
        if pid := self._fork():
            self.driver = pid
            os.close(its_end)
            return None
        return functools.partial(driver.drive, request)

    def _start_daemon(self) -> Role | None:
        connection = self.relays.accept()[0]
        if self._fork():
            connection.close()
            return None
        return functools.partial(workers.be_daemon, connection, self.program_folder)

    def _fork(self) -> int:
        pid = os.fork()
        if pid == 0:
            self._close_driver_pipe()
            for each in (self.requests, self.answers, self.relays):
                each.close()
        return pid

    def _reap(self) -> None:
        with suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == self.driver:
                    self.driver = None
                    self._close_driver_pipe()
                    code = os.waitstatus_to_exitcode(ended[1])
                    self._answer(str(code if code >= 0 else 128 - code))

    def _close_driver_pipe(self) -> None:
        if self.driver_pipe is not None:
            os.close(self.driver_pipe)
            self.driver_pipe = None

    def _answer(self, line: str) -> None:
        self.answers.write(f"{line}\n".encode())


def main() -> None:
    own_folder, reports = sys.argv[1:]
    records.write_to(reports)
    driver.prepare()
    workers.prepare(own_folder)
    server = ForkServer(own_folder)
    # What is here now is never garbage, and a copy that looked through it would copy every page.
    gc.freeze()
    server.serve()()


if __name__ == "__main__":
    main()
