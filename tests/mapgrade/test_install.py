"""Mapgrade as a package, installed away from this checkout."""

import json
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from problems.loader import LIBRARY
from tests.support.problems import solution_files
from tests.support.server import serving
from tests.support.slow import slow

ROOT = Path(__file__).parents[2]
SPARK_PROBLEM = "spark-access-log"


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    built = next(folder.glob("*.whl"))
    with zipfile.ZipFile(built) as packed:
        names = set(packed.namelist())
    files = set(_packaged_files())
    assert {"portal/help/manual/docker.md", "sandbox/runtimes/pom.xml"} <= files
    assert files - names == set()
    return built


def _packaged_files():
    """Lists the files of every package, and the manual, to which one of them has a link."""
    hatch = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]
    for package in hatch["build"]["targets"]["wheel"]["packages"]:
        for folder, _, names in os.walk(ROOT / package, followlinks=True):
            paths = (Path(folder, name).relative_to(ROOT) for name in names)
            yield from (str(path) for path in paths if not _is_made_by_tools(path))


def _is_made_by_tools(path):
    return any(part == "__pycache__" or part.startswith(".") for part in path.parts)


def git_url(_):
    return f"git+{ROOT.as_uri()}"


def installed(source, folder):
    """Installs Mapgrade into a new environment, and gives the path of its command."""
    environment = folder / "environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    pip = [sys.executable, "-m", "pip", "--python", environment, "install", "--quiet"]
    pinned = ["--constraint", ROOT / "constraints.txt"]
    subprocess.run([*pip, *pinned, source(folder)], check=True, cwd=folder)
    return environment / "bin/mapgrade"


@pytest.mark.parametrize("source", [wheel, pytest.param(git_url, marks=slow)])
def test_an_installed_copy_serves_the_demo_and_grades(source, tmp_path):
    with (
        serving(tmp_path, "--demo", program=installed(source, tmp_path)) as server,
        server.client("student") as student,
    ):
        assert student.get("/static/style.css").status_code == 200
        assert student.get("/help/students").status_code == 200
        page = student.submit("word-count", solution_files("word-count", "accepted/reference"))
        assert student.verdict(page) == "Accepted"
        assert "on Hadoop" in student.get(page.url.path).text


@slow
@pytest.mark.timeout(1800)
def test_an_installed_copy_installs_spark_and_grades_on_it(tmp_path):
    """It has no Hadoop, and takes Spark as a machine without a network would."""
    program = installed(wheel, tmp_path)

    def mapgrade(*arguments, code=0):
        variables = os.environ | {"MAPGRADE_CACHE": str(tmp_path / "cache")}
        done = subprocess.run(
            [program, *arguments], cwd=tmp_path, env=variables, capture_output=True, text=True
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    def check(solution, code=0):
        files = LIBRARY / SPARK_PROBLEM / "solutions/accepted" / solution
        return mapgrade("check", SPARK_PROBLEM, files, "--dataset", "sample", "--json", code=code)

    assert "mapgrade spark install" in check("reference", code=3)
    mapgrade("spark", "download", "files")
    mapgrade("spark", "install", "--from", "files")
    assert len(mapgrade("spark", "install").splitlines()) == 1
    for solution in ("reference", "in-scala"):
        assert json.loads(check(solution))["verdict"] == "accepted"
