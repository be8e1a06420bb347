"""The web server's process. Its one argument is the descriptor of a listening socket."""

import socket
import sys
import tempfile
from contextlib import closing

import uvicorn

from core.logs import start_logging
from core.services import Services
from core.settings import Settings
from mapgrade.stopping import exit_on_sigterm, has_had_sigterm
from portal.app import create_app, tune_garbage_collector
from sandbox.jail.workspace import Workspace

if __name__ == "__main__":
    exit_on_sigterm()  # uvicorn passes it on once it has stopped
    settings = Settings()
    start_logging(settings.log_format == "json")
    config = uvicorn.Config(
        create_app(Services(settings)),
        log_config=None,
        access_log=False,  # a one-time link's secret is in its path
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    tune_garbage_collector()
    with closing(Workspace(settings.scratch)) as workspace:
        tempfile.tempdir = str(workspace.path)  # uploads wait here, since /tmp may be in memory
        if not has_had_sigterm():
            uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
