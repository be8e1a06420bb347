"""Stands in for PySpark's daemon, which would import PySpark anew for each context.

Spark starts this. It hands its streams to the fork server, whose copy does the daemon's work.
"""

import _socket
import marshal
import os
import sys

ADDRESS_VARIABLE = "PYTHON_WORKER_FACTORY_SOCK_DIR"


def address(own_folder: str) -> str:
    """Names the fork server's socket. It is no file, and so outlives the scratch space."""
    return f"\0{own_folder}/fork-server"


def main() -> None:
    # Importing `socket` would take longer than all the rest.
    server = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
    server.connect(address(os.environ[ADDRESS_VARIABLE]))
    streams = b"".join(number.to_bytes(4, sys.byteorder) for number in (0, 1, 2))
    start = marshal.dumps((sys.argv, dict(os.environ)))
    server.sendmsg([start], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
    server.recv(1)  # Spark takes the end of this process for that of the daemon


if __name__ == "__main__":
    main()
