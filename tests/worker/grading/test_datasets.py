"""The cache of generated inputs and expected outputs."""

import pytest

from core.db.runtimes import Runtime
from sandbox.runtimes.python import installed_pythons
from tests.support.problems import COPY_STAGE, UNSOLVED, copy_problem, grading_tools, reference
from worker.runtime.pinned_engine import PinnedEngine

GENERATED = COPY_STAGE + '[[dataset]]\nname = "sample"\ngenerator = { script = "g.py" }\n'


@pytest.mark.parametrize("damage", [b"", b"a\t", b"a\t9\n"])
def test_a_damaged_file_in_the_cache_is_made_again(damage, tmp_path, local):
    files = reference() | {"g.py": "print('a\\t1')"}
    problem = copy_problem(tmp_path / "problem", files=files, tables=GENERATED)

    def made():
        _, data = grading_tools(problem, local, tmp_path / "cache")
        dataset = data(problem.manifest.dataset[0])
        return dataset.inputs["input"].path, dataset.expected

    for path in made():
        path.unlink()
        path.write_bytes(damage)
    whole = made()
    assert [path.read_bytes() for path in whole] == [b"a\t1\n", b"a\t1\n"]
    assert [path.stat().st_ino for path in whole] == [path.stat().st_ino for path in made()]


def test_an_expected_output_is_kept_for_the_python_that_made_it(tmp_path, local):
    files = reference("import sys\nprint('%d.%d' % sys.version_info[:2])")
    problem = copy_problem(tmp_path / "problem", files=files, tables=UNSOLVED)
    assert installed_pythons()
    for python in installed_pythons():
        pinned = PinnedEngine(local, Runtime("local", python))
        _, data = grading_tools(problem, pinned, tmp_path / "cache")
        assert data(problem.manifest.dataset[0]).expected.read_text().strip() == python
