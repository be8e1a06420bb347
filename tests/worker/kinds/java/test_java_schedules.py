"""Other splits and value orders for Java: they catch luck, and never fail a right program."""

import random
from collections import defaultdict
from dataclasses import replace

import pytest

from problems.loader import load_folder
from tests.support.faulty_java import CORPUS, FOLDER
from tests.support.problems import faults_of, filed, grade_with, grading_tools, write_files
from tests.support.slow import slow
from worker.grading.execution import Execution
from worker.kinds.java.schedules import in_order

PROGRAMS = CORPUS.all_programs()
HANDFUL = ("secondary-sort", "static-map-in-the-mapper", "one-mapper-assumed")


@pytest.mark.parametrize(
    "program",
    [
        pytest.param(each, id=each.name, marks=() if each.name in HANDFUL else slow)
        for each in CORPUS.load_set("schedules")
    ],
)
def test_only_lucky_programs_fail_under_another_schedule(program, local):
    report = program.report(local)
    assert program.score(report) == "right", (report.verdict, report.hints)


def classes_problem(folder, files):
    """The problem of class lists with other files, whose reference makes the expected output."""
    manifest = (FOLDER / "classes/problem.toml").read_text()
    defaults = {
        "problem.toml": manifest.replace('expected = "expected.txt"', ""),
        "enrolments.txt": (FOLDER / "classes/enrolments.txt").read_text(),
    }
    return load_folder(write_files(folder, defaults | files))


def test_each_order_keeps_every_value_with_its_key(tmp_path, local):
    chance = random.Random(3)
    pairs = [(f"c{chance.randrange(40)}", f"n{chance.randrange(300)}") for _ in range(500)]
    expected = defaultdict(list)
    for course, name in sorted(pairs):
        expected[course].append(name)
    program = PROGRAMS["names-as-they-arrive"]
    files = {"enrolments.txt": "".join(f"{course} {name}\n" for course, name in pairs)}
    problem = classes_problem(tmp_path / "p", files | filed("accepted/reference", program.files))
    runner, data = grading_tools(problem, local)
    dataset = problem.manifest.dataset[0]
    built = runner.build(problem, program.submission)
    execution = Execution(problem, built, dataset, data(dataset).inputs)

    def lists(order):
        with runner.sandbox.workspace.folder() as folder:
            outcome = runner.run(replace(execution, schedule=order and in_order(order)), folder)
            rows = [row.split("\t") for row in outcome.output.read_text().splitlines()]
        return {course: names.split(",") for course, names in rows}

    assert lists("ASCENDING") == expected
    assert lists("DESCENDING") == {course: names[::-1] for course, names in expected.items()}
    assert lists("REVERSED") == {course: names[::-1] for course, names in lists(None).items()}
    assert {course: sorted(names) for course, names in lists("MIXED").items()} == expected


@slow
def test_an_order_that_the_reference_relies_on_is_the_problems_fault(tmp_path, local):
    lucky = PROGRAMS["names-as-they-arrive"].files
    problem = classes_problem(tmp_path, filed("accepted/reference", lucky))
    alike = {path: f"{text}// another author\n".encode() for path, text in lucky.items()}
    assert grade_with(problem, alike, local).verdict == "accepted"
    assert any("gives another answer when" in each for each in faults_of(problem, local))
