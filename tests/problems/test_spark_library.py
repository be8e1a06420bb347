"""The bundled Spark problems are sound, and their expected outputs are right."""

import csv
from collections import defaultdict
from decimal import Decimal

import pytest

from problems.loader import LIBRARY
from tests.support.problems import bundled, faults_of, grading_tools
from tests.support.slow import slow


def traffic(inputs, values):
    sizes = defaultdict(list)
    for fields in map(str.split, inputs["input"].splitlines()):
        if len(fields) == 10 and fields[8] < "400":
            sizes[fields[6].partition("?")[0]].append(int(fields[9].strip("-") or 0))
    return sorted(f"{page}\t{len(s)}\t{sum(s)}\t{max(s)}" for page, s in sizes.items())


def revenue(inputs, values):
    cities = {row["shop_id"]: row["city"] for row in csv.DictReader(inputs["shops"].splitlines())}
    amounts = defaultdict(list)
    for row in csv.DictReader(inputs["orders"].splitlines()):
        if row["status"] == "paid" and row["quantity"] != "n/a" and row["shop_id"] in cities:
            amounts[cities[row["shop_id"]]].append(
                int(row["quantity"]) * Decimal(row["unit_price"])
            )
    ranked = sorted(((sum(each), len(each), city) for city, each in amounts.items()), reverse=True)
    assert len({total for total, _, _ in ranked}) == len(ranked)  # as the statement promises
    return ["city,orders,revenue", *(f"{city},{count},{total}" for total, count, city in ranked)]


def ranks(inputs, values):
    targets = defaultdict(set)
    for source, target in map(str.split, inputs["input"].splitlines()):
        targets[source].add(target)
        targets.setdefault(target, set())
    found = dict.fromkeys(targets, 1.0)
    for _ in range(int(values["rounds"])):
        before, found = found, dict.fromkeys(targets, 0.15)
        for source, linked in targets.items():
            for target in linked:
                found[target] += 0.85 * before[source] / len(linked)
    return found


def ranks_in(lines):
    return pytest.approx({line.split()[0]: float(line.split()[1]) for line in lines}, abs=1e-6)


# For each problem: its answer worked out in plain Python, and the same form of an expected output.
IN_PLAIN_PYTHON = {
    "spark-access-log": (traffic, sorted),
    "spark-city-revenue": (revenue, list),
    "spark-pagerank": (ranks, ranks_in),
}
each_problem = pytest.mark.parametrize("slug", IN_PLAIN_PYTHON)


def test_every_bundled_spark_problem_is_tested_here():
    assert {each.name for each in LIBRARY.glob("spark-*")} == set(IN_PLAIN_PYTHON)


@each_problem
@pytest.mark.parametrize(
    "name", ["sample", pytest.param("hidden", marks=slow), pytest.param("large", marks=slow)]
)
def test_the_expected_output_is_what_plain_python_gives(slug, name, local):
    problem = bundled(slug).with_only([name])
    [dataset] = problem.manifest.dataset
    _, make = grading_tools(problem, local)
    files = make(dataset)
    inputs = {name: file.path.read_text() for name, file in files.inputs.items()}
    solve, read = IN_PLAIN_PYTHON[slug]
    lines = files.expected.read_text().splitlines()
    assert len(lines) > 3
    assert solve(inputs, dataset.values) == read(lines)


@slow
@each_problem
def test_every_solution_gets_its_verdict_on_the_small_datasets(slug, local):
    """`benchmarks.library` verifies the large datasets too."""
    assert faults_of(bundled(slug).with_only(["sample", "hidden"]), local) == []
