"""Mapgrade as a package, installed away from this checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.problems import solution_files
from tests.support.server import serving
from tests.support.slow import slow

ROOT = Path(__file__).parents[2]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, pytest.param(git_url, marks=slow)])
def test_an_installed_copy_serves_the_demo_and_grades(source, tmp_path):
    environment = tmp_path / "environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    pip = [sys.executable, "-m", "pip", "--python", environment, "install", "--quiet"]
    pinned = ["--constraint", ROOT / "constraints.txt"]
    subprocess.run([*pip, *pinned, source(tmp_path)], check=True, cwd=tmp_path)
    with (
        serving(tmp_path, "--demo", program=environment / "bin/mapgrade") as server,
        server.client("student") as student,
    ):
        assert student.get("/static/style.css").status_code == 200
        page = student.submit("word-count", solution_files("word-count", "accepted/reference"))
        assert student.verdict(page) == "Accepted"
        assert "on Hadoop" in student.get(page.url.path).text
