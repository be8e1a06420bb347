"""Other people's tools, installed into an environment of their own for the benchmarks alone."""

import json
import subprocess
import venv
from pathlib import Path

from benchmarks import similarity_jplag
from core.settings import Settings

PACKAGES = ("compare50==1.2.15", "copydetect==0.5.0", "madoop==1.3.2")

# Each prints the pairs of authors in a folder, most alike first, with the tool's own defaults.
_COMPARE50 = """
from compare50 import _api, _data, passes
from compare50.__main__ import SubmissionFactory
with _api.progress_bar("", disable=True):
    prepare = _data.Preprocessor(passes.structure.preprocessors)
    submissions = SubmissionFactory().get_all(sorted(folder.iterdir()), prepare)
    scores = _api.rank(submissions, set(), set(), passes.structure, n=rows)
pairs = [(score.sub_a.path.name, score.sub_b.path.name) for score in scores]
"""
_COPYDETECT = """
from collections import Counter
from copydetect import CopyDetector
detector = CopyDetector([str(folder)], extensions=["py"], same_name_only=True, silent=True)
detector.run()
shares = Counter()
for i, one in enumerate(detector.test_files):
    for j, other in enumerate(detector.ref_files):
        a, b = Path(one).parent.name, Path(other).parent.name
        if a < b:
            shares[a, b] += max(0, detector.similarity_matrix[i, j].mean())
pairs = [pair for pair, _ in shares.most_common(rows)]
"""
_PROGRAMS = {"compare50": _COMPARE50, "copydetect": _COPYDETECT}


def rivals_python() -> Path:
    folder = Settings().cache / "rivals" / "+".join(PACKAGES)
    python, done = folder / "bin/python", folder / "installed"
    if not done.exists():
        venv.create(folder, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PACKAGES], check=True)
        done.touch()
    return python


def ranked_by(tool: str, folder: Path, rows: int) -> list[tuple[str, str]]:
    if tool in similarity_jplag.MODES:
        return similarity_jplag.ranked(tool, folder, rows)
    program = (
        "import json, sys\nfrom pathlib import Path\n"
        f"folder, rows = Path(sys.argv[1]), {rows}\n{_PROGRAMS[tool]}\nprint(json.dumps(pairs))"
    )
    printed = subprocess.check_output([rivals_python(), "-c", program, folder])
    return [(a, b) for a, b in json.loads(printed.splitlines()[-1])]
