"""This machine's PostgreSQL and Redis, standing in for the images that Compose would pull."""

import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from mapgrade.host import redis_server
from tests.support.compose import ADDRESSES, SERVICES
from tests.support.waiting import wait_for


@contextmanager
def stand_in_servers(project):
    """Runs both with the passwords that `secrets` has made, and gives the database's URL."""
    password = (project.folder / "postgres-secrets/password").read_text().strip()
    redis = [redis_server(), project.folder / "redis-secrets/redis.conf", "--save", ""]
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, "postgres")
        shutil.chown(shutil.copy(project.folder / "postgres-secrets/password", folder), "postgres")
        as_postgres = {"user": "postgres", "cwd": folder}
        initdb = [programs / "initdb", "-U", "mapgrade", "--pwfile=password", "-A", "scram-sha-256"]
        initdb += ["-E", "UTF8", "--locale=C.UTF-8", "--no-sync", "data"]
        subprocess.run(initdb, check=True, capture_output=True, **as_postgres)
        postgres = [programs / "postgres", *SERVICES["postgres"]["command"][1:], "-D", "data"]
        postgres += ["-k", folder, "-h", ADDRESSES["postgres"]]
        with (
            _running([*redis, "--bind", ADDRESSES["redis"]], "redis", 6379, cwd=folder),
            _running(postgres, "postgres", 5432, **as_postgres),
        ):
            wait_for(lambda: not subprocess.call([programs / "pg_isready", "-qh", folder]))
            server = f"postgresql://mapgrade:{password}@{ADDRESSES['postgres']}:5432"
            with psycopg.connect(f"{server}/postgres", autocommit=True) as db:
                db.execute("CREATE DATABASE mapgrade")
            yield f"{server}/mapgrade"


def require_free(name, port):
    """Fails if a service's port is taken, so that a test never speaks to somebody else's server."""
    socket.create_server((ADDRESSES[name], port)).close()


@contextmanager
def _running(command, name, port, **options):
    require_free(name, port)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield
        finally:
            process.terminate()
