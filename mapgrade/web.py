"""The web servers of `mapgrade serve`."""

import socket
import tempfile
from contextlib import closing

import uvicorn

from core.services import Services
from core.settings import Settings
from mapgrade.stopping import has_had_sigterm
from portal.app import create_app, tune_garbage_collector
from sandbox.jail.workspace import Workspace


class WebServer:
    """The portal on a listening socket. It is built once, and each web server is a fork of it."""

    def __init__(self, settings: Settings, listener: socket.socket) -> None:
        self._settings = settings
        self._listener = listener
        self._config = uvicorn.Config(
            create_app(Services(settings)),  # which connects at its first use, in the fork
            log_config=None,
            access_log=False,  # a one-time link's secret is in its path
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        self._config.load()

    def run(self) -> None:
        """Serves until SIGTERM, which uvicorn passes on once it has stopped."""
        tune_garbage_collector()
        with closing(Workspace(self._settings.scratch)) as workspace:
            tempfile.tempdir = str(workspace.path)  # uploads wait here, since /tmp may be in memory
            if not has_had_sigterm():
                uvicorn.Server(self._config).run([self._listener])
