"""`mapgrade similarity` on a class of Spark programs that mixes languages and notebooks."""

import json
import subprocess

from benchmarks.planting import load_class
from benchmarks.similarity import written
from benchmarks.similarity_spark import CLASSES, copies_in
from tests.support.server import MAPGRADE


def test_copies_are_flagged_in_each_language_and_the_honest_seldom(tmp_path):
    works = {}
    for slug in ("bike-stations", "bike-stations-scala"):
        honest = load_class(slug)
        copies = copies_in(honest, CLASSES[slug], "all of those")
        works |= honest | {f"{author}*": copy for author, copy in copies.items()}
    works["a01"] = works["a01"] | {"plot.py": "print(1)"}
    with written(works) as folder:
        command = [MAPGRADE, "similarity", folder, "--json", "--html", tmp_path / "r.html"]
        found = json.loads(subprocess.check_output(command))

    flagged = [(pair["a"], pair["b"]) for pair in found["pairs"] if pair["flagged"]]
    assert sum(b == f"{a}*" for a, b in flagged) == 14 + 6
    assert sum(a[:3] != b[:3] for a, b in flagged) <= 2
    assert (found["languages"], found["left_out"]) == (["Python", "Scala"], [])
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "60 authors, by their closest match" in page
    assert "Only 18 authors wrote Scala" in page
    assert '<span class="cell">Cell 3</span>' in page
    assert "cell_type" not in page
