"""Forks a warden for each request on stdin, which is a socket. It ends when that is closed."""

import marshal
import os
import signal
import socket
import traceback

from sandbox.warden.main import main

SUCCESS = b"ok"
MAX_REQUEST = 1 << 16


def serve() -> None:
    """Answers requests, each of which brings the three standard streams of its warden."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no warden is left a zombie
    requests = socket.socket(fileno=0)
    while True:
        request, streams, _, _ = socket.recv_fds(requests, MAX_REQUEST, 3)
        if not request:
            return
        if os.fork() == 0:
            _become_warden(request, streams)
        for stream in streams:
            os.close(stream)


def _become_warden(request: bytes, streams: list[int]) -> None:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        folder, phase, variables = marshal.loads(request)
        os.environ.update(variables)
        if main(folder, phase) == 0:
            os.write(2, SUCCESS)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)
