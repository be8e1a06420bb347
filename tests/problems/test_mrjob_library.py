"""The bundled mrjob problem and the starter are sound, and an mrjob problem's keys are checked."""

import csv
import json
from collections import defaultdict
from itertools import pairwise

import pytest

from problems.errors import ProblemError
from problems.kinds.table import STARTERS
from problems.loader import load_folder
from tests.support.mrjob_jobs import sums_problem
from tests.support.problems import bundled, faults_of, grading_tools
from tests.support.slow import slow

SLUG = "mrjob-station-gaps"


@slow
def test_the_bundled_problem_and_the_starter_are_sound(local):
    assert faults_of(bundled(SLUG).with_only(["sample", "hidden"]), local) == []
    assert faults_of(load_folder(STARTERS["mrjob"]), local) == []


def test_the_expected_silences_equal_those_of_plain_python(local):
    problem = bundled(SLUG).with_only(["sample", "hidden"])
    _, make = grading_tools(problem, local)
    for dataset in problem.manifest.dataset:
        files = make(dataset)
        minutes = defaultdict(list)
        for station, minute, _ in csv.reader(files.inputs["input"].path.read_text().splitlines()):
            minutes[station].append(int(minute))
        wanted = {
            station: [len(each), max(b - a for a, b in pairwise(sorted(each)))]
            for station, each in minutes.items()
            if len(each) >= int(dataset.values["least"])
        }
        rows = [map(json.loads, row.split("\t")) for row in files.expected.read_text().splitlines()]
        assert 0 < len(wanted) < len(minutes)
        assert dict(rows) == wanted


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ('program.answer = "{output}/step-1"', "the last step's output"),
        ('program.args = ["--top", "{k}"]', "neither an input nor a value"),
        ('program.libraries = ["org.json:json:1"]', "set `packages`"),
        ('rules.shebang = "require"', "means nothing to mrjob"),
    ],
)
def test_a_key_that_cannot_hold_is_a_fault(setting, words, tmp_path):
    with pytest.raises(ProblemError, match=words):
        sums_problem(tmp_path, setting)
