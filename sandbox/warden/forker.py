"""Forks a warden for each request on stdin, which is a socket. It ends when that is closed.

A request brings the warden's three standard streams. One that brings a socket instead asks for a
warden that stays, with a shared jail, and takes such requests on that socket.
"""

import marshal
import os
import signal
import socket
import traceback
from collections.abc import Callable
from contextlib import closing
from functools import partial

from sandbox.jail.inside.layout import MAX_REQUEST
from sandbox.warden.main import Warden

SUCCESS = b"ok"
STAYING = b"ok, and staying"
FAILURE = b"its script did not end well"
"""A warden always says something, so that one which says nothing is known to have been killed."""
IDLE_SECONDS = 30


def serve() -> None:
    """Answers requests until there are no more."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no warden is left a zombie
    requests = socket.socket(fileno=0)
    while True:
        request, descriptors, _, _ = socket.recv_fds(requests, MAX_REQUEST, 3)
        if not request:
            return
        if os.fork() == 0:
            if len(descriptors) == 1:
                _live_as(partial(_stay, socket.socket(fileno=descriptors[0])))
            _live_as(partial(_run_once, request, descriptors))
        for descriptor in descriptors:
            os.close(descriptor)


def _live_as(warden: Callable[[], None]) -> None:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        warden()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


def _run_once(request: bytes, streams: list[int]) -> None:
    _take_as_standard(streams)
    os.write(2, SUCCESS if Warden().run(*marshal.loads(request)) else FAILURE)


def _stay(requests: socket.socket) -> None:
    """Runs scripts in one shared jail, until one of them fails or spoils it, or no more come."""
    requests.set_inheritable(False)
    with closing(Warden(shares_its_jail=True)) as warden:
        can_stay = True
        while can_stay:
            _take_as_standard([os.open(os.devnull, os.O_RDWR) for _ in range(3)])
            request, streams = _next_request(requests)
            _take_as_standard(streams)
            if not request:
                return
            if not warden.run(*marshal.loads(request)):
                os.write(2, FAILURE)
                return
            can_stay = warden.clear_the_jail()
            os.write(2, STAYING if can_stay else SUCCESS)


def _next_request(requests: socket.socket) -> tuple[bytes, list[int]]:
    requests.settimeout(IDLE_SECONDS)
    try:
        return socket.recv_fds(requests, MAX_REQUEST, 3)[:2]
    except TimeoutError:
        # A request that was sent before this is still read, and the sender of a later one is told.
        requests.shutdown(socket.SHUT_RD)
        return socket.recv_fds(requests, MAX_REQUEST, 3)[:2]


def _take_as_standard(streams: list[int]) -> None:
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
