"""A start on a machine that is not as it should be says so, and a stop is never lost."""

import logging
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest
from typer.testing import CliRunner

from core.db.connect import connect
from core.settings import Settings
from core.storage import disk
from mapgrade import host, server
from mapgrade.cli import app_for
from sandbox.errors import SandboxError
from sandbox.runtimes import jdk
from sandbox.runtimes.spark import find_spark_jdk
from tests.support.server import MAPGRADE, run_mapgrade
from tests.support.slow import slow


def stand_in_jdk(home, version):
    """Makes a JDK whose `java` cannot start."""
    (home / "bin").mkdir(parents=True)
    (home / "release").write_text(f'JAVA_VERSION="{version}.0.1"\n')
    for name in ("java", "javac"):
        (home / "bin" / name).write_text("#!/bin/sh\necho Could not start the JVM >&2; exit 1\n")
        (home / "bin" / name).chmod(0o755)
    return str(home)


@pytest.fixture
def broken_hadoop(tmp_path, monkeypatch, hadoop):  # which has compiled the driver
    monkeypatch.setenv("JAVA_HOME", stand_in_jdk(tmp_path / "jdk", 17))
    # The driver is compiled afresh for a JDK that says it is another.
    shutil.copy(hadoop.hadoop.java_home / "release", tmp_path / "jdk")


@pytest.mark.usefixtures("broken_hadoop")
def test_a_worker_and_the_doctor_prove_the_chosen_engine(tmp_path):
    with pytest.raises(SandboxError, match=r"(?s)hadoop engine does not work.*ENGINE=local"):
        host.require_sandbox(Settings(data=tmp_path))
    assert host.require_sandbox(Settings(data=tmp_path, engine="local")) == "local"
    for engine, is_essential in ((None, True), ("local", False)):
        checks = host.examine_host(Settings(engine=engine))
        check = next(each for each in checks if each.subject == "Hadoop engine")
        assert (check.passed, check.essential) == (False, is_essential)


@slow
@pytest.mark.usefixtures("broken_hadoop")
def test_serve_ends_if_its_engine_does_not_work(tmp_path):
    command = [MAPGRADE, "serve", "--port", "0", "--data", tmp_path / "data"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert (done.returncode, "Ready" in done.stdout) == (3, False)
    assert "The hadoop engine does not work" in done.stderr


@pytest.mark.usefixtures("hadoop")
def test_a_jdk_that_cannot_compile_the_driver_is_named_with_the_way_on(tmp_path, monkeypatch):
    home = stand_in_jdk(tmp_path / "jdk", 17)
    monkeypatch.setenv("JAVA_HOME", home)
    with pytest.raises(SandboxError, match=r"(?s)Could not start the JVM.*ENGINE=local") as refusal:
        host.require_sandbox(Settings(data=tmp_path))
    assert f"the JDK in {home}" in str(refusal.value)


def test_with_only_a_newer_jdk_it_says_how_to_go_on(tmp_path, monkeypatch):
    home = stand_in_jdk(tmp_path / "jdk", 25)
    monkeypatch.setattr(jdk, "_candidates", lambda: [tmp_path / "jdk"])
    for find, remedy in ((jdk.find_jdk, "MAPGRADE_ENGINE=local"), (find_spark_jdk, "JAVA_HOME")):
        with pytest.raises(SandboxError, match=remedy) as refusal:
            find()
        assert f"Found only JDK 25 in {home}" in str(refusal.value)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_in_another_encoding_is_refused_with_the_remedy(encoding, postgres, tmp_path):
    other = postgres()
    with psycopg.connect(other, autocommit=True) as db:
        name = f"{db.info.dbname}_odd"
        db.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    url = other.replace("?", "_odd?")
    umask = os.umask(0o077)
    done = CliRunner().invoke(
        app_for(), ["migrate", "--data", tmp_path], env={"MAPGRADE_DATABASE_URL": url}
    )
    os.umask(umask)
    assert done.exit_code == 2
    assert f"encoding is {encoding}" in done.stderr
    assert "createdb --encoding=UTF8" in done.stderr
    engine = connect(Settings(database_url=url))
    with closing(engine.connect()) as connection:  # so that a backup can still be made
        assert connection.exec_driver_sql("SELECT 'é'").scalar() == "é"
    engine.dispose()


def test_sqlite_in_a_network_folder_is_warned_of(tmp_path, monkeypatch, caplog):
    home = tmp_path / "our homes"
    escaped = str(home).replace(" ", r"\040")
    (tmp_path / "mounts").write_text(
        f"/dev/a / ext4 rw 0 0\nnas:/ {escaped} nfs4 rw 0 0\n/dev/b {escaped}/own xfs rw 0 0\n"
    )
    monkeypatch.setattr(disk, "MOUNTS", tmp_path / "mounts")
    with caplog.at_level(logging.WARNING):
        server._check_data_folder(Settings(data=home / "own/data"))
        server._check_data_folder(Settings(data=home / "data", database_url="postgresql:///a"))
        assert not caplog.text
        server._check_data_folder(Settings(data=home / "data"))
    assert "is a network folder (nfs4)" in caplog.text
    checks = host.examine_host(Settings(data=home / "data"))
    assert not next(each for each in checks if each.subject == "database").passed


def test_on_a_full_disk_serve_says_what_to_do(tmp_path):
    small = [shutil.which("bwrap"), "--dev-bind", "/", "/", "--size", "4096", "--tmpfs", tmp_path]
    command = [*small, MAPGRADE, "serve", "--port", "0", "--data", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert done.returncode == 3
    assert "No space left on device. Make room" in done.stderr


STOPPED_IN_A_FINALISER = """
class Garbage:
    def __del__(self):
        signal.raise_signal(NUMBER)
Garbage()
for _ in range(3000):
    time.sleep(0.01)
"""
STOPPED_IN_A_LIBRARY = """
with contextlib.suppress(BaseException):
    signal.raise_signal(NUMBER)
Supervisor([], Policy(1, 1, 1)).run(lambda: sys.exit("It went on."))
"""


@pytest.mark.parametrize(
    ("start", "number", "code"),
    [
        (STOPPED_IN_A_FINALISER, signal.SIGTERM, 143),
        (STOPPED_IN_A_FINALISER, signal.SIGINT, -signal.SIGINT),
        (STOPPED_IN_A_LIBRARY, signal.SIGTERM, 0),
    ],
    ids=["finaliser", "ctrl-c", "library"],
)
def test_a_stop_whose_exception_is_discarded_still_stops(start, number, code):
    program = (
        "import contextlib, signal, sys, time\n"
        "from mapgrade.stopping import exit_on_sigterm\n"
        "from mapgrade.supervisor import Policy, Supervisor\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"NUMBER = {number:d}; exit_on_sigterm()\n{start}"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == code


def test_serve_refuses_data_of_a_later_version(tmp_path):
    with closing(sqlite3.connect(tmp_path / "mapgrade.sqlite3")) as db, db:
        db.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    done = run_mapgrade("serve", "--port", "0", "--no-worker", "--data", tmp_path)
    assert done.returncode == 2
    assert done.stderr == "This data was written by a later Mapgrade. Upgrade to open it.\n"


def test_a_command_that_queues_nothing_does_not_wait_for_celery_to_load(tmp_path):
    done = run_mapgrade("migrate", "--data", tmp_path, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "sqlalchemy" in loaded) == (0, True)
    assert not loaded & {"celery", "redis", "fastapi"}
