"""A real `mapgrade serve`, in processes of its own."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path

import httpx2
import psutil

from core.services import Services
from core.settings import Settings
from tests.support.database import Database
from tests.support.visitor import PASSWORD, Visitor
from tests.support.waiting import wait_for

MAPGRADE = str(Path(sys.executable).with_name("mapgrade"))
ELSEWHERE = """
import sys
lacking = ["fcntl", "resource", "termios", "pyseccomp", "sandbox.streaming.engine"]
sys.modules.update(dict.fromkeys(lacking))
from mapgrade.cli import main
main()
"""
"""A program that runs the command line without the modules that macOS and Windows lack."""


class Server(Database):
    """A server that is ready, with its address, its processes and its rows."""

    def __init__(self, process, data, log):
        self.process, self.data, self.log = process, data, log
        self.url = wait_for(self._ready)[1]
        self.passwords = defaultdict(lambda: PASSWORD)
        self.passwords.update(re.findall(r"(\w+)@example\.edu +(\w+)", log.read_text()))
        super().__init__(Services(Settings(data=data)))

    def _ready(self):
        assert self.process.poll() is None, self.log.read_text()
        return re.search(r"Ready at (\S+)", self.log.read_text())

    def shift_back(self, days):
        """Moves every deadline and upload that many days into the past."""
        with closing(sqlite3.connect(self.data / "mapgrade.sqlite3", timeout=30)) as db, db:
            for table, column in (("submissions", "created_at"), ("assignments", "due_at")):
                db.execute(f"UPDATE {table} SET {column} = datetime({column}, '-{days} days')")

    def processes(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def child(self, word):
        """The server's child process that has this word in its name."""
        children = psutil.Process(self.process.pid).children()
        return next(each for each in children if word in each.name())

    @contextmanager
    def client(self, who=None):
        """Gives a visitor, who is signed in if a login is named."""
        with httpx2.Client(base_url=self.url, trust_env=False, timeout=60) as http:
            visitor = Visitor(http, self)
            if who:
                visitor.sign_in(f"{who}@example.edu", self.passwords[who])
            yield visitor


@contextmanager
def serving(folder, *options, program=MAPGRADE, **environment):
    """Serves the data in `folder` on a free port until the block ends."""
    data, log = folder / "data", folder / "serve.log"
    command = [program, "serve", "--data", data, "--port", "0", *options]
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, cwd=folder, env=os.environ | environment
        )
    try:
        server = Server(process, data, log)
        with closing(server.services):
            yield server
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(60)


def run_mapgrade(*words, **variables):
    """Runs a command to its end with these environment variables, and returns what it did."""
    return subprocess.run(
        [MAPGRADE, *words], capture_output=True, text=True, env=os.environ | variables
    )
