"""Lets a browser reach the in-process portal, which starts in no time and has no worker."""

import socket
import threading
from collections import defaultdict
from contextlib import contextmanager
from types import SimpleNamespace

import uvicorn

from tests.support.visitor import PASSWORD


@contextmanager
def reachable(portal):
    """Serves the portal on a free port, and gives what `open_page` takes as its server."""
    config = uvicorn.Config(
        portal.app, log_config=None, lifespan="off", ws="none", timeout_graceful_shutdown=5
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listening:
        url = f"http://127.0.0.1:{listening.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listening],))
        thread.start()
        try:
            yield SimpleNamespace(url=url, passwords=defaultdict(lambda: PASSWORD))
        finally:
            server.should_exit = True
            thread.join()
