"""`mapgrade similarity`: what it prints, and the report that it writes."""

import json
import subprocess

from benchmarks.planting import load_class
from benchmarks.similarity import written
from tests.support.problems import write_files
from tests.support.server import MAPGRADE
from tests.support.zips import zipped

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


def test_the_command_tells_java_by_itself_and_names_the_copied_class(tmp_path):
    java = load_class("flight-delays")
    mapper = java["c04"]["HeaderAwareMapper.java"]
    for key in ("a02", "a03", "a05", "b01", "c02"):
        write_files(tmp_path / "now" / key, java[key] | {"plot.py": f"print('{key}')"})
    project = {f"hw/src/main/java/{name}": text.encode() for name, text in java["a06"].items()}
    project["hw/src/main/java/MyMapper.java"] = mapper.encode()
    (tmp_path / "now/copier.zip").write_bytes(zipped(project))
    write_files(tmp_path / "old/ana", java["c04"])
    write_files(tmp_path / "old/ben", java["d05"])
    write_files(tmp_path / "given", {"HeaderAwareMapper.java": mapper})
    command = [MAPGRADE, "similarity", "now", "--archive", "old"]

    printed = subprocess.check_output([*command, "--html", "r.html"], cwd=tmp_path, text=True)
    assert "flagged  copier  old/ana  (most alike in HeaderAwareMapper)" in printed
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "HeaderAwareMapper (hw/src/main/java/MyMapper.java, line " in page
    found = json.loads(
        subprocess.check_output([*command, "--json", "--starter", "given"], cwd=tmp_path)
    )
    assert found["language"] == "Java"
    assert not any(pair["flagged"] for pair in found["pairs"])
