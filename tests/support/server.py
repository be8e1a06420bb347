"""A real `mapgrade serve`, and a client that uses its forms."""

import html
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

from benchmarks.common import wait_for

PASSWORD = "a password for tests"
MAPGRADE = str(Path(sys.executable).with_name("mapgrade"))


class Server:
    def __init__(self, process, data, log):
        self.process, self.data, self.log = process, data, log
        self.url = wait_for(self._ready)[1]
        self.passwords = defaultdict(lambda: PASSWORD)
        self.passwords.update(re.findall(r"(\w+)@example\.edu +(\w+)", log.read_text()))

    def _ready(self):
        assert self.process.poll() is None, self.log.read_text()
        return re.search(r"Ready at (\S+)", self.log.read_text())

    def shift_back(self, days):
        """As if that many days had passed since the assignments were set and the work came in."""
        with closing(sqlite3.connect(self.data / "mapgrade.sqlite3", timeout=30)) as db, db:
            for table, column in (("submissions", "created_at"), ("assignments", "due_at")):
                db.execute(f"UPDATE {table} SET {column} = datetime({column}, '-{days} days')")

    def processes(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def child(self, word):
        children = psutil.Process(self.process.pid).children()
        return next(each for each in children if word in " ".join(each.cmdline()))

    @contextmanager
    def client(self, who=None):
        with httpx2.Client(base_url=self.url, trust_env=False, timeout=60) as http:
            visitor = Visitor(http)
            if who:
                visitor.sign_in(f"{who}@example.edu", self.passwords[who])
            yield visitor


@contextmanager
def serving(folder, *options, program=MAPGRADE, **environment):
    data, log = folder / "data", folder / "serve.log"
    command = [program, "serve", "--data", data, "--port", "0", *options]
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, cwd=folder, env=os.environ | environment
        )
    try:
        yield Server(process, data, log)
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(60)


class Visitor:
    """Wraps an HTTP client, and sends each form with its token as a browser would."""

    def __init__(self, http):
        self.http = http

    def get(self, path, **options):
        return self.http.get(path, **{"follow_redirects": True} | options)

    def token(self):
        return re.search(r'name="csrf_token" value="(\w+)"', self.get("/account").text)[1]

    def post(self, path, /, files=None, **fields):
        """Sends a form, and says yes if it is asked about marks that would move."""
        response = self.propose(path, files, **fields)
        return self.confirm(response) if is_preview(response) else response

    def confirm(self, preview):
        """Presses Confirm on a preview of marks."""
        form = re.search(r'id="confirm-marks">(.*?)</form>', preview.text, re.S)[1]
        fields = defaultdict(list)
        for name, value in re.findall(
            r'<input type="hidden" name="(.*?)" value="(.*?)">', form, re.S
        ):
            fields[html.unescape(name)].append(html.unescape(value))
        return self.http.post(str(preview.url), data=fields, follow_redirects=True)

    def propose(self, path, /, files=None, **fields):
        """Sends a form, and stops at a preview of marks."""
        data = {"csrf_token": self.token()} | fields
        return self.http.post(path, data=data, files=files, follow_redirects=True)

    def sign_in(self, email, password):
        response = self.post("/sign-in", email=email, password=password)
        assert response.status_code == 200, response.text
        return self

    def submit(self, slug, files, course=1):
        if not isinstance(files, dict):
            files = {path.name: path.read_bytes() for path in files}
        parts = [("files", (name, content)) for name, content in files.items()]
        return self.post(f"/courses/{course}/problems/{slug}/submit", files=parts)

    def verdict(self, response):
        """Waits for the verdict of the submission that a response leads to."""
        path = response.url.path
        wait_for(lambda: heading(self.get(path)) not in ("Queued", "Running"), 200)
        return heading(self.get(path))


def heading(response):
    return re.sub(r"<[^>]*>", "", re.search(r"<h1>(.*?)</h1>", response.text, re.S)[1]).strip()


def is_preview(response):
    return 'id="confirm-marks"' in response.text


def previewed(response):
    """The rows of a preview of marks, as (name, item, before, after). A total is named "total"."""
    table = re.search(r'id="mark-changes">.*?<tbody>(.*?)</tbody>', response.text, re.S)
    rows = []
    for row in re.findall(r"<tr>(.*?)</tr>", table[1] if table else "", re.S):
        who, *rest = (html.unescape(cell) for cell in re.findall(r"<t[hd].*?>(.*?)</t[hd]>", row))
        rows.append((who.split(" <small>")[0] if "<small>" in who else "total", *rest))
    return rows
