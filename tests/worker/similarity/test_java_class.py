"""Comparing a class of Java programs, which are read in a jail."""

import pytest

from benchmarks.planting import BROKEN, HARDEST_FOR_JAVA, load_class, planted
from tests.support.similarity import pairs_among
from tests.support.slow import slow

HONEST = load_class("flight-delays")
FEW = {key: HONEST[key] for key in ("a02", "a03", "a05", "b01", "c02", "d05")}


def flagged(works, sandbox, starter=()):
    pairs = pairs_among(works, sandbox, starter)
    return {(pair.a.author, pair.b.author): pair for pair in pairs if pair.flagged}


@pytest.mark.parametrize("disguise", [HARDEST_FOR_JAVA, BROKEN])
def test_copies_are_flagged_and_the_honest_seldom(disguise, local):
    copies = {f"{key}*": work for key, work in planted(HONEST, disguise, 16).items()}
    found = flagged(HONEST | copies, local)
    assert sum(b == f"{a}*" for a, b in found) >= 15
    assert sum(a[:3] != b[:3] for a, b in found) < 0.005 * (48 * 47 / 2 - 16)


def test_evidence_points_at_the_same_lines_in_every_file(local):
    moved = {f"src/{name}": "\n\n" + text for name, text in FEW["a03"].items()}
    evidence = flagged(FEW | {"copier": moved}, local)["a03", "copier"].evidence
    assert {(r.a.script, r.b.script, r.b.first - r.a.first) for r in evidence.regions} == {
        (name, f"src/{name}", 2)
        for name in ("FlightMapper.java", "FlightReducer.java", "FlightWritable.java")
    }
    assert evidence.comments == ("emits (origin, flight) for every flight that took off.",)
    assert evidence.part is None


def test_starter_code_in_several_files_counts_for_nothing(local):
    works = FEW | {"twin": FEW["a03"]}
    assert set(flagged(works, local)) == {("a03", "twin")}
    assert flagged(works, local, FEW["a03"].values()) == {}


def test_a_piece_of_code_in_the_statement_lowers_the_score_of_those_who_use_it(local):
    piece = """
        Matcher m = Pattern.compile("^[\\\\d-]+,(\\\\w+),(\\\\w+),\\\\w+,(-?\\\\d+),0$").matcher(line);
        long late = Math.max(Long.parseLong(m.group(3)), 0L);
    """  # noqa: E501
    works = FEW | {"twin": FEW["a05"]}
    before, after = (flagged(works, local, given)["a05", "twin"] for given in ([], [piece]))
    assert after.evidence.structure < before.evidence.structure


def test_hostile_programs_do_not_stop_the_rest(local):
    cycle = "class A extends B { A a = a.a; } class B extends A { String toString() { a = a; } }"
    hostile = [
        cycle,
        "(" * 20_000,
        "class A {" * 3000 + "}" * 3000,
        '"\\' * 20_000,
        "\0\\ud800",
        "",
    ]
    works = {str(number): {"A.java": text} for number, text in enumerate(hostile)}
    assert set(flagged(works | FEW | {"twin": FEW["a05"]}, local)) == {("a05", "twin")}


@slow
def test_a_program_that_takes_the_parser_too_long_does_not_stop_the_rest(local):
    slowest = {f"A{number}.java": f"a{number} < b ) ? " * 18_000 for number in range(15)}
    works = {"slow": slowest} | FEW | {"twin": FEW["a05"]}
    assert set(flagged(works, local)) == {("a05", "twin")}


def test_half_an_escaped_character_in_a_shared_comment_is_still_text(local):
    marked = {name: "// a comment with \\ud800 in it\n" + text for name, text in FEW["a05"].items()}
    pair = flagged(FEW | {"a05": marked, "twin": marked}, local)["a05", "twin"]
    assert "a comment with \ufffd in it" in pair.model_dump_json()
