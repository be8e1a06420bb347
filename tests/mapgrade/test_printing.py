"""Users' text stays text in a terminal."""

import ast
import logging
import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

import mapgrade
from core.logs import _Text
from core.results.failure import Failure
from core.results.report import DatasetReport, Finding, Report, Verdict
from mapgrade.printing import say, spinning
from mapgrade.terminal import ReportPrinter
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem, copy_scripts, write_files
from tests.support.server import MAPGRADE

HOSTILE = "[/-] [bold]:smile:\x1b]0;title\x07\x9b2J"
AS_TEXT = r"[/-] [bold]:smile:\x1b]0;title\x07\x9b2J"


def in_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "200"}
    shown = b""
    with subprocess.Popen(
        [MAPGRADE, *arguments], stdout=theirs, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        with suppress(OSError):  # how a terminal says that the command has ended
            while block := os.read(ours, 65536):
                shown += block
    os.close(ours)
    return process.returncode, shown.decode()


def test_no_command_prints_but_through_the_safe_functions():
    unsafe = []
    package = Path(mapgrade.__file__).parent
    paths = set(package.rglob("*.py")) - {package / "printing.py"}
    assert package / "commands/check.py" in paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text())):
            prints = isinstance(node, ast.Name) and node.id == "print"
            echoes = isinstance(node, ast.Attribute) and node.attr in ("echo", "secho", "print_exc")
            uses_rich = isinstance(node, ast.ImportFrom) and node.module.startswith("rich")
            if prints or echoes or uses_rich:
                unsafe.append(f"{path.name}:{node.lineno}")
    assert unsafe == []


def test_an_argument_that_looks_like_markup_is_graded(tmp_path):
    dataset = SAMPLE + 'args = { "mapper.py" = ["[/-]"] }\n'
    copy_problem(tmp_path / "problem", tables=COPY_STAGE + dataset)
    write_files(tmp_path / "hw", copy_scripts())
    code, shown = in_a_terminal("check", tmp_path / "problem", tmp_path / "hw", "--engine", "local")
    assert code == 0
    assert "Accepted" in shown


@pytest.mark.parametrize("is_a_terminal", ["0", "1"])
def test_every_text_in_a_report_stays_text(is_a_terminal, capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", is_a_terminal)
    monkeypatch.setenv("COLUMNS", "500")
    fields = dict.fromkeys(("stage", "script", "message", "stderr"), HOSTILE)
    failed = DatasetReport(
        name=HOSTILE,
        visible=True,
        verdict=Verdict.RUNTIME_ERROR,
        message=HOSTILE,
        failure=Failure(phase="map", **fields),
    )
    finding = Finding(code="c", severity="warning", file=HOSTILE, message=HOSTILE)
    report = Report(
        verdict=Verdict.RUNTIME_ERROR,
        engine=HOSTILE,
        python=HOSTILE,
        error=HOSTILE,
        findings=(finding,),
        datasets=(failed,),
    )
    ReportPrinter(as_json=False).verdict(report)
    assert capsys.readouterr().out.count(AS_TEXT) == 11


def test_a_spinner_a_message_and_a_log_line_stay_text(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    with spinning("Waiting") as spinner:
        spinner.update(HOSTILE)
    say(HOSTILE)
    printed = capsys.readouterr()
    assert AS_TEXT in printed.err
    assert printed.out == AS_TEXT + "\n"
    assert AS_TEXT in _Text().format(logging.makeLogRecord({"msg": HOSTILE}))


def test_run_gives_a_terminal_text_and_a_pipe_the_bytes(tmp_path):
    copy_problem(tmp_path / "problem")
    write_files(tmp_path / "hw", copy_scripts(reducer=r"print('\x1b[2J')"))
    arguments = ["run", tmp_path / "problem", tmp_path / "hw", "--engine", "local"]
    assert in_a_terminal(*arguments)[1].startswith(r"\x1b[2J")
    assert subprocess.check_output([MAPGRADE, *arguments]).startswith(b"\x1b[2J")
