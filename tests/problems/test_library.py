"""The bundled problems are sound, and their expected outputs are right."""

import json
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import pytest

from problems.loader import bundled_slugs
from tests.support.problems import bundled, faults_of, grade_with, grading_tools

STREAMING = [slug for slug in bundled_slugs() if bundled(slug).manifest.kind == "streaming"]


@pytest.mark.parametrize("slug", STREAMING)
def test_every_streaming_problem_is_sound_on_its_small_datasets(slug, local):
    """`benchmarks.library` verifies all their datasets on both engines, which takes minutes."""
    problem = bundled(slug).with_only(["sample", "hidden"])
    files = {name: path for name, path in problem.files.items() if "/memory_limit/" not in name}
    assert faults_of(replace(problem, files=files), local) == []


@pytest.mark.parametrize("read", ["readlines()", "read()[:0]"])
def test_strike_rates_limit_stops_a_mapper_that_reads_everything(read, hadoop):
    problem = bundled("strike-rate").with_only(["large"])
    mapper = problem.reference["mapper.py"].replace(b"stdin:", f"stdin.{read}:".encode())
    assert (
        grade_with(problem, problem.reference | {"mapper.py": mapper}, hadoop).verdict
        == "memory_limit"
    )


def datasets_of(slug, local, names):
    problem = bundled(slug)
    _, make = grading_tools(problem, local)
    by_name = {each.name: each for each in problem.manifest.dataset}
    return [make(by_name[name]) for name in names]


def test_strike_rates_equal_exact_arithmetic_and_are_clear_of_ties(local):
    for files in datasets_of("strike-rate", local, ["sample", "hidden"]):
        rates = defaultdict(list)
        for match in json.loads(files.inputs["input"].path.read_text()):
            rate = Fraction(100 * match["runs"], match["balls"]) if match["balls"] else Fraction()
            rates[match["name"]].append(round(rate, 3))
        means = {name: sum(each) / len(each) for name, each in rates.items()}
        assert means
        assert all(abs(mean * 1000 % 1 - Fraction(1, 2)) > 0.01 for mean in means.values())
        rows = map(json.loads, files.expected.read_text().splitlines())
        expected = {row["name"]: row["strike_rate"] for row in rows}
        assert expected == {name: float(round(mean, 3)) for name, mean in means.items()}


def test_negative_reviews_equal_a_join_in_memory(local):
    for files in datasets_of("negative-reviews", local, ["sample", "large", "hidden"]):
        rows = [line.split("\t") for line in files.inputs["input"].path.read_text().splitlines()]
        quantities = {(row[3], row[2]): int(row[4]) for row in rows if row[0] == "order"}
        totals = defaultdict(int)
        for kind, _, product, customer, rating, _ in rows:
            if kind == "review" and int(rating) < 3:
                totals[product] += quantities[product, customer]
        expected = sorted(files.expected.read_text().splitlines())
        assert totals
        assert expected == sorted(f"{product}\t{total}" for product, total in totals.items())
