"""The examples in docs/pipelines.md are sound problems, and give the rows that one expects."""

import re
from pathlib import Path

import pytest

from problems.loader import load_folder
from problems.problem import REFERENCE
from tests.support.problems import faults_of, grading_tools, write_files

PAGE = (Path(__file__).parents[4] / "docs/pipelines.md").read_text()
EXAMPLES = re.split(r"(?m)^### ", PAGE.partition("## Examples")[2])[1:]
ANSWERS = [
    ["fig\t0.75", "kiwi\t0.25", "pear\t0.50", "plum\t0.50"],
    ["100\tOslo", "20\tPune", "9\tLima"],
]


@pytest.mark.parametrize(
    ("text", "rows"), [*zip(EXAMPLES, ANSWERS, strict=True)], ids=["chain", "own"]
)
def test_each_example_is_sound(text, rows, tmp_path, local):
    files = {"problem.toml": re.search(r"(?s)```toml\n(.*?)```", text)[1]}
    for name, content in re.findall(r"(?s)`([\w.]+)`:\n\n```\w*\n(.*?)```", text):
        files[name if name.endswith(".txt") else f"{REFERENCE}/{name}"] = content
    problem = load_folder(write_files(tmp_path, files))
    assert faults_of(problem, local) == []
    _, data = grading_tools(problem, local)
    assert sorted(data(problem.manifest.dataset[0]).expected.read_text().splitlines()) == rows
