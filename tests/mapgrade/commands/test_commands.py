"""The commands that need no portal: `check`, `run`, `problem` and `doctor`."""

import json
import os
import subprocess
import sys

import pytest

from problems.loader import load_folder
from tests.support.problems import (
    COPY_STAGE,
    SAMPLE,
    bundled,
    copy_problem,
    copy_scripts,
    solution_files,
    write_files,
)
from tests.support.server import MAPGRADE
from tests.support.zips import zipped

RIGHT = solution_files("strike-rate", "accepted/reference")
QUICK = ("--dataset", "sample", "--engine", "local")


def mapgrade(*arguments, **options):
    return subprocess.run([MAPGRADE, *arguments], capture_output=True, text=True, **options)


def test_check_prints_the_report_of_the_contract():
    wrong = solution_files("strike-rate", "wrong_answer/last-batter-missing")
    done = mapgrade("check", "strike-rate", *wrong, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["verdict"], report["engine"]) == (1, "wrong_answer", "hadoop")
    assert [each["verdict"] for each in report["datasets"]] == [
        "wrong_answer",
        "skipped",
        "skipped",
    ]
    diff = report["datasets"][0]["diff"]
    assert [diff[kind] for kind in ("matching", "changed", "missing", "extra")] == [6, 0, 1, 0]
    assert diff["rows"] == [
        {"expected": '{"name": "Pranav V", "strike_rate": 72.028}', "actual": None}
    ]


@pytest.mark.parametrize(
    "files", [["."], ["../hw.zip"], ["../hw"], ["mapper.py=Map.py", "reducer (1).py"]]
)
def test_check_takes_folders_zips_and_roles(files, tmp_path):
    scripts = {"hw/Map.py": RIGHT[0].read_bytes(), "hw/reducer (1).py": RIGHT[1].read_bytes()}
    write_files(tmp_path, scripts | {"hw.zip": zipped(scripts), "hw/README.md": ""})
    done = mapgrade("check", "strike-rate", *files, *QUICK, cwd=tmp_path / "hw")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "strike-rat", "a.py"], "Did you mean `strike-rate`"),
        (["check", "strike-rate", "absent.py"], "absent.py cannot be read"),
        (["check", "strike-rate", "a.py", "b.py"], "Say so with mapper.py=PATH"),
        (["check", "strike-rate", "maper.py=a.py"], "Did you mean `mapper.py`"),
        (["check", "strike-rate", "a.py", "--dataset", "big"], "no dataset big"),
        (["run", "strike-rate", "--input", "absent"], "absent is not a file"),
        (["worker", "--data", "."], "holds no portal"),
    ],
)
def test_a_bad_call_exits_2_with_the_remedy(arguments, words, tmp_path):
    done = mapgrade(*arguments, cwd=write_files(tmp_path, {"a.py": "1", "b.py": "2"}))
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_without_bubblewrap_check_exits_3_and_doctor_names_the_command():
    done = mapgrade("check", "strike-rate", *RIGHT, *QUICK, "--json", env={"PATH": "/nonexistent"})
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (3, "system_error")
    done = mapgrade("doctor", env={"PATH": "/nonexistent"})
    assert done.returncode == 1
    assert "apt-get install bubblewrap" in done.stdout


def test_doctor_runs_a_job_on_each_engine():
    done = mapgrade("doctor")
    assert (done.returncode, done.stdout.count("ran a small job")) == (0, 2)


def test_a_scripts_output_cannot_drive_the_terminal(tmp_path):
    copy_problem(tmp_path / "problem")
    write_files(tmp_path / "hw", copy_scripts(r"print('\x1b[2J[bold]x')"))
    done = mapgrade("check", tmp_path / "problem", tmp_path / "hw", *QUICK)
    assert r"\x1b[2J[bold]x" in done.stdout
    assert "\x1b" not in done.stdout


def test_run_prints_what_hadoop_writes(tmp_path):
    expected = bundled("strike-rate").files["data/sample.expected"].read_text()
    assert mapgrade("run", "strike-rate", "--engine", "local").stdout == expected.replace(
        "\n", "\t\n"
    )
    own = tmp_path / "_my data, #1.json"
    own.write_text('[\r\n    { "name": "A", "runs": 1, "balls": 4 }\r\n]')
    done = mapgrade("run", "strike-rate", *RIGHT, "--input", own, "--flow")
    assert done.stdout == '{"name": "A", "strike_rate": 25.0}\t\n'
    assert "\nStage 1\n    map     mapper.py" in done.stderr
    assert "reduce  reducer.py  1 line in, 1 out\n" in done.stderr


def test_problem_list():
    listed = mapgrade("problem", "list").stdout
    assert "strike-rate                1 stage   Strike rate\n" in listed
    assert "movielens-favourites-java  Java      Everyone" in listed


def test_check_loads_no_service():
    code = "import sys, mapgrade.cli as c, worker.grading.grade; c.app_for(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"celery", "fastapi", "sqlalchemy"} & set(loaded) == set()


def test_a_command_loads_no_other_command():
    code = "import sys, mapgrade.cli\nmapgrade.cli.app_for('status')\nprint(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    commands = [name for name in loaded if name.startswith("mapgrade.commands.")]
    assert commands == ["mapgrade.commands.submit"]


def test_a_report_prints_on_a_terminal_without_unicode():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert mapgrade("check", "strike-rate", *RIGHT, *QUICK, env=environment).returncode == 0


def test_a_new_problem_is_a_copy_with_its_own_seed_that_verify_judges(tmp_path):
    folder = tmp_path / "my-problem"
    assert mapgrade("problem", "new", folder).returncode == 0
    assert mapgrade("problem", "new", folder).returncode == 2
    assert 'shebang = "python3"' in (folder / "problem.toml").read_text()
    manifest = load_folder(folder).manifest
    assert (manifest.title, len(manifest.seed)) == ("My problem", 32)
    assert manifest.dataset[0].visible
    text = (folder / "problem.toml").read_text()
    (folder / "problem.toml").write_text(text.replace('"60000", "20000"', '"60", "20"'))
    assert mapgrade("problem", "verify", folder, "--engine", "local").returncode == 0
    (folder / "solutions/accepted/counters").rename(folder / "solutions/wrong_answer/counters")
    done = mapgrade("problem", "verify", folder, "--engine", "local")
    assert done.returncode == 1
    assert "counters is filed under `wrong_answer` but is accepted" in done.stdout


def test_verify_prints_the_diff_the_input_line_and_notes(tmp_path):
    files = {f"solutions/accepted/reference/{role}": text for role, text in copy_scripts().items()}
    crashing = copy_scripts(reducer="import sys\nfor row in sys.stdin: float(row)")
    files |= {f"solutions/accepted/slip/{role}": text for role, text in crashing.items()}
    hidden = COPY_STAGE + SAMPLE.replace("visible = true", "")
    copy_problem(tmp_path, "", "Lima\t-2\n", files | {"out.txt": "Lima -2\n"}, hidden)
    done = mapgrade("problem", "verify", tmp_path, "--engine", "local")
    assert "expected  Lima·-2\n    printed   Lima→-2\n" in done.stdout
    assert "reducer.py crashes on\n        Lima→-2\n" in done.stdout
    assert "note No dataset is visible" in done.stdout
    assert done.stdout.endswith("Not sound: 2 faults, on the local engine.\n")


def test_check_shows_and_names_an_invisible_difference(tmp_path):
    copy_problem(tmp_path / "problem", rows="café\t1\n")
    decompose = "import unicodedata\nprint(unicodedata.normalize('NFD', input()))"
    write_files(tmp_path / "hw", copy_scripts(reducer=decompose))
    arguments = ["check", tmp_path / "problem", tmp_path / "hw", *QUICK]
    assert "yours     cafe<U+0301>→1" in mapgrade(*arguments).stdout
    (hint,) = json.loads(mapgrade(*arguments, "--json").stdout)["findings"]
    assert hint["code"] == "invisible-difference"
    assert "U+0301" in hint["message"]


def test_check_and_run_name_the_files_that_they_did_not_use(tmp_path):
    copy_problem(tmp_path / "problem")
    write_files(tmp_path / "hw", copy_scripts() | {"reducer_2.py": "1", "try.ipynb": "{}"})
    arguments = [tmp_path / "problem", tmp_path / "hw", "--engine", "local"]
    findings = json.loads(mapgrade("check", *arguments, "--json").stdout)["findings"]
    for printed in (
        str(findings),
        mapgrade("check", *arguments).stdout,
        mapgrade("run", *arguments).stderr,
    ):
        assert "reducer_2.py" in printed
        assert "try.ipynb" in printed
