"""Real HDFS and YARN daemons, in a network namespace that has only loopback.

Hadoop has no setting for the address of the shuffle's listener or an application master's, so
binding each to 127.0.0.1 is not enough. The namespace also ends every process with the test.
"""

import hashlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from unittest import mock

import psutil

from core.settings import Settings
from sandbox.jail.source import PACKAGE
from sandbox.runtimes.jdk import find_jdk
from sandbox.runtimes.python import find_interpreter
from sandbox.streaming.choosing import open_engine
from sandbox.streaming.yarn.cluster import MIN_BYTES
from tests.support.yarn.settings import QUICK_JVM, write_configuration

HERE = Path(__file__).parent
STAGING = "/user/grader/.mapgrade"


class Daemons:
    """A running cluster of one node, and the engines and commands that use it."""

    def __init__(self, folder):
        self.folder = folder
        self.jars = daemon_jars()
        self.node = folder / "node"
        self.worker = folder / "worker"
        self.programs = folder / "programs"
        for each in (self.node, self.worker, self.programs):
            each.mkdir()
        (self.programs / "python3").symlink_to(Path(sys.executable).resolve())
        path = [self.programs, find_interpreter("3.10").executable.parent, "/usr/bin", "/bin"]
        self.path = os.pathsep.join(map(str, path))
        settings = write_configuration(folder / "settings", self.node, self.jars)
        for page in ("hdfs", "datanode", "static"):  # the jars lack these, and HDFS looks for them
            (settings / "webapps" / page).mkdir(parents=True)
        info, info_end = os.pipe()
        command = ["bwrap", *(f"--unshare-{kind}" for kind in ("user", "net", "pid", "uts"))]
        command += ["--hostname", "localhost"]
        command += ["--uid", "65534", "--gid", "65534", "--die-with-parent"]
        command += ["--dev-bind", "/", "/", "--proc", "/proc", "--info-fd", str(info_end)]
        # A node sees neither the worker's files nor Mapgrade's code.
        command += ["--tmpfs", self.worker, "--tmpfs", PACKAGE, "--chdir", self.node]
        command += [find_jdk() / "bin/java", *QUICK_JVM.split(), f"-Djava.io.tmpdir={self.node}"]
        command += ["-cp", f"{settings}:{self.jars}/*", HERE / "Daemons.java"]
        with (folder / "daemons.log").open("wb") as log:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                pass_fds=[info_end],
                env={"JAVA_HOME": str(find_jdk()), "PATH": "/usr/bin:/bin"},
            )
        os.close(info_end)
        with open(info) as file:
            self.pid = json.load(file)["child-pid"]

    def ask(self, command):
        print(command, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().split()

    def scripts_running(self):
        found = 0
        for process in psutil.Process(self.pid).children(recursive=True):
            with suppress(psutil.Error):
                if any(word.startswith("/job/") for word in process.cmdline()):
                    found += 1
        return found

    @contextmanager
    def program(self, name, script):
        """Puts a shell script first on the node's PATH."""
        path = self.programs / name
        path.write_text(f"#!/bin/bash\n{script}\n")
        path.chmod(0o755)
        try:
            yield
        finally:
            path.unlink()

    def staged(self):
        return self.ask(f"list {STAGING}/*")

    @contextmanager
    def engine(self, mapred=None, **changes):
        """The hadoop engine, as HADOOP_CONF_DIR gives it. By default every job is large."""
        folder = self._configuration({MIN_BYTES: 0} | (mapred or {}), **changes)
        with mock.patch.dict(os.environ, HADOOP_CONF_DIR=str(folder)):
            engine = open_engine("hadoop", Settings().cache, self.worker / "a, b:c [d]* $e")
        with closing(engine):
            engine.client.hadoop = replace(engine.hadoop, java_home=self._java_within(folder))
            yield engine

    def mapgrade(self, *arguments, mapred=None):
        """Starts the command line on the daemons' network."""
        command = [*self._enter, Path(sys.executable).with_name("mapgrade"), *arguments]
        variables = {"HADOOP_CONF_DIR": self._configuration(mapred or {}), "TMPDIR": self.worker}
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | variables
        )

    @property
    def _enter(self):
        """Joins the daemons' network, as a user with no special rights in HDFS."""
        namespaces = ["--user", "--net", "--uts", "--preserve-credentials"]
        return ["env", "HADOOP_USER_NAME=grader", "nsenter", f"--target={self.pid}", *namespaces]

    def _configuration(self, mapred, **changes):
        tasks = ("mapreduce.map.env", "mapreduce.reduce.env", "yarn.app.mapreduce.am.env")
        mapred = dict.fromkeys(tasks, f"PATH={self.path}") | mapred
        folder = Path(tempfile.mkdtemp(dir=self.worker))
        return write_configuration(folder, self.node, self.jars, mapred=mapred, **changes)

    def _java_within(self, home):
        java = shlex.join([*self._enter, str(find_jdk() / "bin/java")])
        (home / "bin").mkdir()
        script = f'#!/bin/sh\nexec {java} "$@"\n'
        (home / "bin/java").write_text(script)
        (home / "bin/java").chmod(0o755)
        return home


@contextmanager
def running_daemons(folder):
    daemons = Daemons(folder)
    try:
        assert daemons.process.stdout.readline() == "ready\n", (folder / "daemons.log").read_text()
        yield daemons
    finally:
        with suppress(ProcessLookupError):
            os.kill(daemons.pid, signal.SIGKILL)
        daemons.process.communicate()


def daemon_jars():
    pom = HERE / "pom.xml"
    name = f"daemons-{hashlib.sha256(pom.read_bytes()).hexdigest()[:12]}"
    jars = Settings().cache / "hadoop" / name
    if not jars.exists():
        with tempfile.TemporaryDirectory(dir=jars.parent) as draft:
            shutil.copy(pom, draft)
            fetch = ["mvn", "--batch-mode", "--quiet", "--strict-checksums"]
            fetch += ["dependency:copy-dependencies", "-DincludeScope=runtime"]
            subprocess.run([*fetch, f"-DoutputDirectory={draft}/jars"], cwd=draft, check=True)
            Path(draft, "jars").rename(jars)
    return jars
