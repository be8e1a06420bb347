"""`mapgrade similarity`: what it prints, and the report that it writes."""

import json
import subprocess

from benchmarks.planting import load_class
from benchmarks.similarity import written
from tests.support.problems import write_files
from tests.support.server import MAPGRADE

HONEST = load_class("strike-rate")
FEW = {key: HONEST[key] for key in ("a02", "b02", "c03", "d02", "e03", "f03")}


def test_the_command_keeps_archives_apart_and_names_on_one_row(tmp_path):
    for place, key in (("now/x\ny", "e03"), ("y23/subs/s", "e03"), ("y24/subs/s", "a02")):
        write_files(tmp_path / place, FEW[key])
    write_files(tmp_path / "now/z", FEW["b02"])
    for year in ("y23", "y24"):
        write_files(tmp_path / year / "subs/t", FEW["c03"])
    command = [MAPGRADE, "similarity", "now", "--archive", "y23/subs", "--archive", "y24/subs"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed.split("\n")[0].split()[1:] == ["flagged", "x\\ny", "y23/subs/s"]


def test_the_command_prints_pairs_and_writes_a_report_in_which_code_is_text(tmp_path):
    work = {name: text + "# <script>alert(1)</script>\n" for name, text in FEW["e03"].items()}
    with written(FEW | {"e03": work, "<b>twin": work, "empty": {}}) as folder:
        command = [MAPGRADE, "similarity", folder, "--json", "--html", tmp_path / "r.html"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
    first, *rest = json.loads(done.stdout)["pairs"]
    assert (first["a"], first["b"], first["flagged"]) == ("<b>twin", "e03", True)
    assert rest
    assert all(pair["score"] < first["score"] and not pair["flagged"] for pair in rest)
    assert "Left out: empty" in done.stderr
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in page
    assert "<script" not in page
    assert "<b>" not in page
