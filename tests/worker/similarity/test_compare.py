"""Comparing a class: which pairs are flagged, and on what evidence."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from benchmarks.planting import BROKEN, load_class, planted
from portal.similarity.cases import case_of
from worker.languages.python.language import PYTHON
from worker.similarity.authors import Attempt, Author
from worker.similarity.compare import compare_class

HONEST = load_class("strike-rate")
FEW = {key: HONEST[key] for key in ("a02", "b02", "c03", "d02", "e03", "f03")}


def author(key, *works, **more):
    scripts = [{name: text.encode() for name, text in work.items()} for work in works]
    return Author(key, [Attempt(number, each) for number, each in enumerate(scripts)], **more)


def authors(works):
    return [author(key, work) for key, work in works.items()]


def compared(everyone, starter, local):
    return compare_class(everyone, starter, PYTHON.similarity_form, local)


def flagged(everyone, local, starter=()):
    pairs = compared(everyone, starter, local).pairs
    return {(pair.a.author, pair.b.author): pair for pair in pairs if pair.flagged}


@pytest.mark.parametrize("disguise", ["all, branches swapped, in main()", "Python 2", BROKEN])
def test_copies_are_flagged_and_the_honest_seldom(disguise, local):
    copies = {f"{key}*": work for key, work in planted(HONEST, disguise, 25).items()}
    found = flagged(authors(HONEST | copies), local)
    assert sum(b == f"{a}*" for a, b in found) >= 23
    assert sum(a[:3] != b[:3] for a, b in found) < 0.005 * (91 * 90 / 2 - 25)


def test_an_early_attempt_is_found_and_its_lines_are_paired(local):
    moved = {name: "\n\n" + text for name, text in FEW["e03"].items()}
    later = [HONEST[key] for key in ("a03", "a05", "a06")]
    found = flagged([author("copier", later[0], moved, *later[1:]), *authors(FEW)], local)
    assert list(found) == [("copier", "e03")]
    pair = found["copier", "e03"]
    assert pair.a.attempt == 1
    assert pair.evidence.own_fragments > 3
    assert {(r.a.script, r.a.first - r.b.first) for r in pair.evidence.regions} == {
        ("mapper.py", 2),
        ("reducer.py", 2),
    }


def test_teammates_are_never_paired_and_nor_are_two_sources(local):
    (attempt,) = author("", FEW["e03"]).attempts
    people = {"x": {1, 2}, "y": {1, 3}}
    mates = [
        Author(key, [replace(attempt, people=frozenset(own), teammates=frozenset(own))])
        for key, own in people.items()
    ]
    sources = [author(key, FEW["d02"], is_source=True) for key in ("s", "t")]
    rest = authors({key: work for key, work in FEW.items() if key != "e03"})
    assert set(flagged(mates + rest + sources, local)) == {("d02", "s"), ("d02", "t")}


def test_starter_code_counts_for_nothing_and_leaves_too_little_to_judge(local):
    everyone = authors(FEW | {"twin": FEW["e03"]})
    assert set(flagged(everyone, local)) == {("e03", "twin")}
    found = compared(everyone, [text.encode() for text in FEW["e03"].values()], local)
    assert not any(pair.flagged for pair in found.pairs)
    assert found.overview.too_short == ("e03", "twin")


def test_the_same_odd_comments_and_names_are_evidence(local):
    odd = "# dont tuch this, it finaly works\nwibble_total = 0\n"
    marked = {key: {"m.py": odd + FEW[key]["mapper.py"]} for key in ("a02", "e03")}
    pairs = compared(authors(FEW | marked), [], local).pairs
    evidence = next(p.evidence for p in pairs if (p.a.author, p.b.author) == ("a02", "e03"))
    assert evidence.comments == ("dont tuch this, it finaly works",)
    assert "wibble_total" in evidence.names


def test_the_same_comments_alone_flag_nobody(local):
    template = "".join(
        f"# line {number} of what an editor puts in a file\n" for number in range(30)
    )
    marked = {key: {n: template + t for n, t in HONEST[key].items()} for key in ("a02", "d05")}
    pairs = compared(authors(HONEST | marked), [], local).pairs
    (pair,) = (each for each in pairs if (each.a.author, each.b.author) == ("a02", "d05"))
    assert 0.25 < pair.score < 0.5


def sent(key, **by_day):
    works = author(key, *by_day.values()).attempts
    days = (datetime(2026, 1, int(day[1:]), tzinfo=UTC) for day in by_day)
    return Author(key, [replace(w, uploaded_at=d) for w, d in zip(works, days, strict=True)])


def timing(ana, ben, local):
    pair = flagged([ana, ben, *authors(FEW)], local)["ana", "ben"]
    work = {
        "ana": ana.attempts[pair.a.attempt].scripts,
        "ben": ben.attempts[pair.b.attempt].scripts,
    }
    return case_of(pair, {"ana": "Ana", "ben": "Ben"}, work).reasons[-1]


def test_who_was_earlier_goes_by_the_two_attempts_shown(local):
    # Their first tries are alike too, and there the copier was the quicker.
    right, first_try = HONEST["b05"], HONEST["a03"]
    changed = {name: text + "print(sorted(dir())[:0] or '')\n" for name, text in first_try.items()}
    ana, ben = sent("ana", d2=first_try, d3=right), sent("ben", d1=changed, d7=right)
    assert timing(ana, ben, local) == (
        "The two attempts shown were submitted 4 days apart; Ana was earlier."
    )


def test_the_order_is_put_in_doubt_by_an_earlier_draft(local):
    right = HONEST["b05"]
    draft = {name: text.replace("3)", "2)") for name, text in right.items()}
    assert draft != right
    ana, ben = sent("ana", d1=HONEST["a03"], d2=draft, d6=right), sent("ben", d4=right)
    assert timing(ana, ben, local).endswith(
        "Ben was earlier. That does not show who wrote it: "
        "Ana has a similar attempt (#1) from before both."
    )


def test_the_same_files_from_a_whole_class_are_listed_unless_they_were_given(local):
    everyone = authors(dict.fromkeys("abcdefgh", FEW["e03"]))
    assert compared(everyone, [], local).overview.identical == (tuple("abcdefgh"),)
    given = [text.encode() for text in FEW["e03"].values()]
    assert compared(everyone, given, local).overview.identical == ()


def test_hostile_scripts_do_not_stop_the_rest(local):
    calls = "".join(f"def f{n}():\n" + f"    f{n + 1}()\n" * 30 for n in range(9)) + "f0()"
    hostile = [calls, "(" * 200_000, "x = " + "1+" * 100_000 + "1", '"\\' * 100_000, "\0", ""]
    hostile += ["x = 'ab'\n" + "x = x + x\n" * 200 + "print(x * 9 ** 9 ** 9)"]
    works = {str(number): {"m.py": text} for number, text in enumerate(hostile)}
    assert set(flagged(authors(works | FEW | {"twin": FEW["e03"]}), local)) == {("e03", "twin")}
