"""Finding a copy of one script or class."""

import pytest

from benchmarks.planting import load_class, with_parts_copied
from portal.similarity.evidence import describe_overlap
from tests.support.similarity import pairs_among


def authors_of(pair):
    return frozenset((pair.a.author, pair.b.author))


@pytest.mark.parametrize(
    ("slug", "part"), [("strike-rate", "mapper.py"), ("flight-delays", "Mapper")]
)
def test_copied_mappers_rank_first_and_the_honest_are_seldom_flagged(slug, part, local):
    works, copies = with_parts_copied(load_class(slug), part, 15, seed=0)
    pairs = pairs_among(works, local)
    assert sum(authors_of(pair) in copies for pair in pairs[:50]) >= 14
    flagged = {authors_of(pair) for pair in pairs if pair.flagged}
    assert len(flagged & copies) >= 12
    assert len(flagged - copies) < 0.005 * len(works) * (len(works) - 1) / 2


def test_a_copied_script_is_named_whatever_it_is_called(local):
    honest = dict(list(load_class("strike-rate").items())[::3])
    copier, author = "a04", "b02"
    work = {"first.py": honest[author]["mapper.py"], "reducer.py": honest[copier]["reducer.py"]}
    (pair,) = (
        p for p in pairs_among(honest | {copier: work}, local) if authors_of(p) == {copier, author}
    )
    assert pair.flagged
    assert describe_overlap(pair.evidence)[0] == (
        "The score comes from one part of their work: first.py and mapper.py overlap by 100%."
    )


def test_a_copied_class_is_named_with_its_place(local):
    honest = load_class("flight-delays")
    renamed = honest["c04"]["HeaderAwareMapper.java"].replace("HeaderAwareMapper", "MyMapper")
    (pair, *_) = pairs_among(honest | {"a06": honest["a06"] | {"MyMapper.java": renamed}}, local)
    part = pair.evidence.part
    assert (authors_of(pair), part.label) == ({"a06", "c04"}, "MyMapper and HeaderAwareMapper")
    assert "class MyMapper" in renamed.split("\n")[part.a.line - 1]
    assert (part.a.script, part.b.script) == ("MyMapper.java", "HeaderAwareMapper.java")


def test_a_small_part_that_a_few_write_alike_flags_nobody(local):
    honest = dict(list(load_class("strike-rate").items())[::3])
    passing = {"pass.py": "import sys\nfor row in sys.stdin:\n    print(row.rstrip().lower())\n"}
    changed = {key: honest[key] | passing for key in list(honest)[:3]}
    before, after = (
        {authors_of(pair) for pair in pairs_among(works, local) if pair.flagged}
        for works in (honest, honest | changed)
    )
    assert after <= before
