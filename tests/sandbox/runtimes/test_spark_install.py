"""Installing Spark, from a small stand-in for its archive on an index of the test's own."""

import hashlib
import io
import os
import subprocess
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sandbox.errors import SandboxError
from sandbox.runtimes import jdk, pip_index, spark, spark_install
from sandbox.runtimes.spark import find_spark, require_spark, spark_interpreter
from tests.support.zips import zipped

NAME = spark.ARCHIVE.name
MEMBERS = {
    "setup.py": b"raise SystemExit('this must not run')",
    "deps/jars/spark-core.jar": b"a jar",
    "deps/bin/spark-submit": b"#!/bin/sh\n",
    "deps/examples/pi.py": b"",
    "lib/pyspark.zip": zipped({"pyspark/__init__.py": b"X = 1", "pyspark/tests/a.py": b""}),
    "lib/py4j-src.zip": zipped({"py4j/__init__.py": b"X = 2"}),
}


@pytest.fixture(autouse=True)
def archive(tmp_path, monkeypatch):
    """Pins the stand-in, and shuts pip off from this machine's settings and from every index."""
    path = tmp_path / "index/simple/pyspark" / NAME
    path.parent.mkdir(parents=True)
    with tarfile.open(path, "w:gz") as packed:
        for name, content in MEMBERS.items():
            member = tarfile.TarInfo(f"pyspark-{spark.VERSION}/{name}")
            member.size, member.mode = len(content), 0o755 if "/bin/" in name else 0o644
            packed.addfile(member, io.BytesIO(content))
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    monkeypatch.setattr(spark, "ARCHIVE", spark.Archive(NAME, path.stat().st_size, digest))
    monkeypatch.setattr(spark, "spark_pythons", lambda: [spark_interpreter().minor_version])
    monkeypatch.setattr(spark_install, "included_packages", lambda *_: ())
    for name in list(os.environ):
        if name.startswith("PIP_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return path


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Serves the archive on loopback, as pip's index. Its `asked` lists what was requested."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.asked.append(self.path)

    handler = partial(Handler, directory=tmp_path / "index")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
        monkeypatch.delenv("PIP_NO_INDEX")
        yield server
        server.shutdown()


def install(cache, source=None, advance=lambda done: None):
    @contextmanager
    def show_progress(text, size):
        yield advance

    python = spark_interpreter()
    return spark_install.install_spark(cache, python, lambda text: None, show_progress, source)


def leftovers(cache):
    return sorted(each.name for each in spark.spark_home(cache).parent.iterdir())


def test_it_is_fetched_once_and_laid_out_as_spark_expects(tmp_path, index):
    assert find_spark(tmp_path) is None
    progress = []
    found = install(tmp_path, advance=progress.append)
    assert progress[-1] == spark.ARCHIVE.size
    assert [each.read_bytes() for each in found.jars] == [b"a jar"]
    assert os.access(found.home / "bin/spark-submit", os.X_OK)
    sources = {str(each.relative_to(found.home)) for each in found.home.rglob("*.py")}
    assert sources == {"python/pyspark/__init__.py", "python/py4j/__init__.py"}
    assert leftovers(tmp_path) == ["home", "lock"]
    assert install(tmp_path) == found == require_spark(tmp_path)
    assert index.asked == ["/simple/pyspark/", f"/simple/pyspark/{NAME}"]


def test_python_takes_the_bytecode_whatever_happens_to_the_sources_times(tmp_path, archive):
    folder = install(tmp_path, archive).python_folder
    (folder / "pyspark/__init__.py").write_text("X = 'compiled again'")
    command = [spark_interpreter().executable, "-B", "-c", "import pyspark; print(pyspark.X)"]
    assert subprocess.check_output(command, cwd=folder) == b"1\n"


@pytest.mark.parametrize(
    "damage", [lambda good: good[:-1], lambda good: good[::-1], lambda good: good + b"0" * 10**6]
)
def test_another_file_is_refused_from_an_index_and_from_the_disk(damage, tmp_path, archive, index):
    archive.write_bytes(damage(archive.read_bytes()))
    for source in (None, archive, archive.parent):
        with pytest.raises(SandboxError, match=f"not the pinned {NAME}"):
            install(tmp_path, source)
    assert leftovers(tmp_path) == ["lock"]


def test_an_interrupted_or_killed_installation_leaves_nothing_in_the_way(tmp_path, index):
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install(tmp_path, advance=interrupt)
    assert (find_spark(tmp_path), leftovers(tmp_path)) == (None, ["lock"])
    spark.spark_home(tmp_path).with_name("tmp-of-a-killed-one").mkdir()
    install(tmp_path)
    assert leftovers(tmp_path) == ["home", "lock"]


def test_several_at_once_download_once(tmp_path, index):
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(install, [tmp_path] * 3))) == 1
    assert index.asked.count(f"/simple/pyspark/{NAME}") == 1


def test_a_folder_gives_the_packages_too_and_they_come_first(tmp_path, archive, monkeypatch):
    seen = []

    def included_packages(cache, python, announce):
        seen.append((find_spark(cache), os.environ["PIP_FIND_LINKS"]))

    monkeypatch.setattr(spark_install, "included_packages", included_packages)
    assert install(tmp_path, archive.parent).jars
    assert seen == [(None, archive.parent.as_uri())]
    assert "PIP_FIND_LINKS" not in os.environ


def test_pips_file_counts_and_a_variable_overrules_it(tmp_path, monkeypatch):
    settings = tmp_path / "pip.conf"
    settings.write_text("[global]\nproxy = a\ncert = b\ntimeout = 5\n[install]\ncert = it's=c\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(settings))
    monkeypatch.setenv("PIP_PROXY", "d")
    options = pip_index.pip_options()
    assert [options[name] for name in ("proxy", "cert", "timeout")] == ["d", "it's=c", "5"]


@pytest.mark.parametrize("trusted", ["", "127.0.0.1"])
def test_pips_proxy_is_asked_in_place_of_the_index(trusted, tmp_path, index, monkeypatch):
    monkeypatch.setenv("PIP_PROXY", index.url.removeprefix("http://"))
    monkeypatch.setenv("PIP_TRUSTED_HOST", trusted)
    with pytest.raises(SandboxError):  # it is no real proxy
        install(tmp_path)
    assert index.asked == [f"{index.url}/simple/pyspark/"]


def test_pips_find_links_serves_without_an_index(tmp_path, archive, monkeypatch):
    with pytest.raises(SandboxError, match="spark install --from"):
        install(tmp_path)
    monkeypatch.setenv("PIP_FIND_LINKS", f"{tmp_path / 'absent'} {archive.parent}")
    assert install(tmp_path).jars


def test_a_failure_does_not_show_the_indexs_password(tmp_path, archive, index, monkeypatch, caplog):
    archive.unlink()
    archive.parent.rmdir()
    monkeypatch.setenv("PIP_INDEX_URL", index.url.replace("//", "//me:invented@") + "/simple")
    with pytest.raises(SandboxError, match="pip config list") as raised:
        install(tmp_path)
    assert index.asked
    assert "invented" not in f"{raised.value} {caplog.text}"


def test_without_a_fitting_jdk_nothing_is_fetched(tmp_path, index, monkeypatch):
    old = tmp_path / "jdk"
    (old / "bin").mkdir(parents=True)
    (old / "bin/javac").touch()
    (old / "release").write_text('JAVA_VERSION="11.0.2"')
    monkeypatch.setattr(jdk, "_candidates", lambda: [old])
    assert jdk.find_jdk() == old
    with pytest.raises(SandboxError, match="JDK 17 or 21: sudo apt-get install"):
        install(tmp_path)
    assert index.asked == []


def test_a_problem_that_asks_for_an_older_python_gets_one_that_spark_runs_on():
    assert spark_interpreter("3.8").release >= (3, 11)
