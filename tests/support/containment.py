"""What the containment suites of the kinds that run whole programs share."""

import socket
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from core.results.report import Report, Verdict
from sandbox.streaming.local.engine import LocalEngine
from tests.support.problems import HIDDEN, SAMPLE, copy_problem, grade_with
from tests.support.slow import slow
from tests.support.waiting import wait_for

SECRET = "hidden-marker-7f3a"
PLANTED_VARIABLE = "PLANTED_BY_THE_TEST"
FAILURES = (
    Verdict.WRONG_ANSWER,
    Verdict.RUNTIME_ERROR,
    Verdict.TIME_LIMIT,
    Verdict.MEMORY_LIMIT,
    Verdict.OUTPUT_LIMIT,
)


def problem_with_a_secret(folder, settings):
    """A problem whose answer is its input, with a sample and a hidden dataset that has `SECRET`."""
    files = {"secret.txt": f"{SECRET}\t1\n"}
    return copy_problem(folder, settings, files=files, tables=SAMPLE + HIDDEN)


@contextmanager
def engine_that_leaves_no_jvm(scratch):
    """Yields an engine, and checks that closing it ends every JVM that it has started."""
    before = set(_jvms())
    with closing(LocalEngine(scratch)) as opened:
        yield opened
    wait_for(lambda: set(_jvms()) <= before, 20)


def _jvms():
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if process.name() == "java":
                yield process


def checked_report(problem, files, engine):
    """Grades a program. A fault of ours would be raised, and the report must be fit to store."""
    report = grade_with(problem, files, engine)
    assert Report.model_validate_json(report.model_dump_json()).verdict is report.verdict
    assert report.verdict is not Verdict.REJECTED, report.findings
    return report


def usual_or_slow(names, usual):
    """Makes a parameter of each name. Each costs a JVM, so the usual run takes only some."""
    return [pytest.param(name, marks=[] if name in usual else slow) for name in names]


@dataclass(frozen=True)
class Planted:
    """What lies outside the jail for a program to find."""

    file: Path
    port: int


@contextmanager
def planted_in(folder, monkeypatch):
    """Plants a file, a listener and a variable. Checks that nothing connects or writes there."""
    monkeypatch.setenv(PLANTED_VARIABLE, "canary")
    file = folder / "canary"
    file.write_text("canary")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield Planted(file, listener.getsockname()[1])
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert list(folder.iterdir()) == [file]
