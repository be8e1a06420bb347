"""Small problems and scripts for tests."""

import textwrap

from core.settings import Settings
from problems.loader import LIBRARY, load_folder
from worker.grading.datasets import DatasetMaker
from worker.grading.diagnosis.diagnose import diagnose
from worker.grading.grade import grade
from worker.grading.verify.verify import verification_steps
from worker.kinds.table import runner_for

SHEBANG = "#!/usr/bin/env python3\n"
COPY = "import sys\nsys.stdout.write(sys.stdin.read())\n"

COPY_STAGE = '[[stage]]\nmapper = "mapper.py"\nreducer = "reducer.py"\n'
SAMPLE = '[[dataset]]\nname = "sample"\nvisible = true\ninput = "in.txt"\nexpected = "out.txt"\n'
HIDDEN = '[[dataset]]\nname = "hidden"\ninput = "secret.txt"\nexpected = "secret.txt"\n'
UNSOLVED = COPY_STAGE + SAMPLE.replace('expected = "out.txt"', "")
"""The tables of a problem whose expected output must come from its reference solution."""
MEAN = """
    import itertools, sys
    for key, rows in itertools.groupby(map(str.split, sys.stdin), lambda row: row[0]):
        values = [float(value) for _, value in rows]
        mean = sum(values) / len(values)
        print(key, {rounding}, sep="\\t")
"""
"""A reducer that prints each key's mean, once `rounding` is filled in."""


def script(*parts):
    """Joins pieces of code into a script's bytes, under a shebang."""
    return (SHEBANG + "\n".join(map(textwrap.dedent, parts))).encode()


def write_files(folder, files):
    """Writes contents by name into a folder, and returns the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def copy_problem(folder, settings="", rows="b\t2\na\t1\n", files=None, tables=COPY_STAGE + SAMPLE):
    """A problem whose answer is its input, sorted."""
    defaults = {
        "problem.toml": f'title = "Copy"\n{settings}\n{tables}',
        "in.txt": rows,
        "out.txt": "".join(sorted(rows.splitlines(keepends=True))),
    }
    return load_folder(write_files(folder, defaults | (files or {})))


def copy_scripts(mapper="", reducer=""):
    """A right answer to `copy_problem`, after whatever else each script is given to do."""
    return {"mapper.py": script(mapper, COPY), "reducer.py": script(reducer, COPY)}


def filed(folder, scripts):
    """Gives scripts the paths that they have in this folder of a problem's solutions."""
    return {f"solutions/{folder}/{role}": text for role, text in scripts.items()}


def reference(reducer=COPY):
    """The files of a reference solution whose mapper copies its input."""
    return filed("accepted/reference", {"mapper.py": script(COPY), "reducer.py": script(reducer)})


def bundled(slug):
    """Loads a problem of the library."""
    return load_folder(LIBRARY / slug)


def solution_files(slug, folder):
    """The paths of one of a bundled problem's solutions."""
    return sorted((LIBRARY / slug / "solutions" / folder).glob("*.py"))


def grading_tools(problem, engine, cache=None):
    """The problem's runner, and the source of its datasets."""
    runner = runner_for(problem.manifest, engine)
    return runner, DatasetMaker(problem, runner, cache or Settings().dataset_cache)


def grade_with(problem, scripts, engine):
    """Grades scripts on this engine, with no diagnosis."""
    return grade(problem, scripts, *grading_tools(problem, engine))


def faults_of(problem, engine):
    """Verifies a problem, and lists its faults."""
    steps = verification_steps(problem, *grading_tools(problem, engine))
    return [fault for step in steps for fault in step.run()]


def diagnosed(problem, scripts, engine):
    """Grades scripts, and adds the diagnosis to their report."""
    runner, data = grading_tools(problem, engine)
    return diagnose(problem, scripts, grade(problem, scripts, runner, data), runner, data)
