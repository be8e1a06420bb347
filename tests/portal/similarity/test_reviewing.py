"""Finding pairs in a long report, walking through them, and reading their code."""

from core.db.similarity import SimilarPair
from tests.support.assignments import assign
from tests.support.factories import make_team
from tests.support.forms import PageForm
from tests.support.large_class import author, make_class, make_similarity_report
from tests.support.pages import soup
from tests.support.refusals import refusal
from tests.support.scripts import ODD
from tests.support.similarity import compared
from tests.support.zips import zipped


def make_report(portal, instructor):
    """Makes 60 pairs, from 99% down to 40%. Every tenth is identical, and the second is special."""
    assignment = assign(instructor, team_size="2")
    ids = make_class(portal, 120)
    team = make_team(portal, assignment, "Owls", [portal.user_id("classmate")])
    pairs = [
        ((99 - n) / 100, author(ids[2 * n], b"a"), author(ids[2 * n + 1], b"b" * (n % 10) or b"a"))
        for n in range(60)
    ]
    owls = (f"team:{team.id}", (portal.user_id("classmate"),), b"a")
    pairs[1] = (0.98, ("source:Last year/ana", (), b"b"), owls)
    return assignment.item.similarity_url, make_similarity_report(portal, assignment.item, pairs)


def listed(page):
    return [int(row["id"].removeprefix("pair-")) for row in soup(page).select("#pairs tbody tr")]


def test_pairs_are_searched_filtered_and_cut_at_a_threshold(either_portal):
    instructor = either_portal.visitor("instructor")
    report, ids = make_report(either_portal, instructor)

    def found(**asked):
        return listed(instructor.get(report, params=asked))

    assert found() + found(page=2) == ids
    assert found(threshold="95") == ids[:5]
    assert found(only="identical") == ids[::10]
    assert found(only="outside") == found(search="last ANA") == [ids[1]]
    assert found(search="owls") == found(search="classmate@") == [ids[1]]
    assert found(search="s119") == [ids[59]]
    assert found(only="class", threshold="97") == [ids[0], ids[2]]
    assert "from 0 to 100" in refusal(instructor.get(f"{report}?threshold=high"))
    badged = soup(instructor.get(report)).select("tr:has(.identical)")
    assert [row["id"] for row in badged] == [f"pair-{each}" for each in ids[:50:10]]


def test_decisions_differ_by_word_and_shape_and_can_be_filtered(portal, instructor):
    report, ids = make_report(portal, instructor)
    instructor.post(f"{report}/pairs/{ids[0]}", ruling="confirmed", note="Alike")
    instructor.post(f"{report}/pairs/{ids[1]}", ruling="dismissed")
    badges = soup(instructor.get(report)).select(".decision")[:3]
    assert [each.text for each in badges] == ["Confirmed", "Dismissed", "To review"]
    assert len({each.path["d"] for each in badges}) == 3
    wanted = {"confirmed": ids[:1], "dismissed": ids[1:2], "review": ids[2:50]}
    assert {each: listed(instructor.get(f"{report}?decision={each}")) for each in wanted} == wanted


def test_the_filter_survives_a_pair_and_next_and_previous_follow_it(portal, instructor):
    report, ids = make_report(portal, instructor)
    asked = "decision=undecided&only=identical"

    def follow(page, selector):
        return instructor.get(soup(page).select_one(selector)["href"])

    def at(page):
        return int(page.url.path.rpartition("/")[2]), page.url.query.decode()

    page = follow(follow(instructor.get(f"{report}?{asked}"), "tbody a"), "[aria-keyshortcuts=j]")
    assert at(page) == (ids[10], asked)
    assert "Pair 2 of 6" in page.text
    page = PageForm(instructor, page, page.url.path).send({"ruling": "dismissed"})
    assert at(page) == (ids[20], asked)
    page = PageForm(instructor, page, page.url.path).send({"ruling": "confirmed", "note": "Same"})
    assert "leaves this pair out" in page.text
    assert at(follow(page, "[aria-keyshortcuts=k]")) == (ids[0], asked)
    assert at(follow(page, "[aria-keyshortcuts=j]")) == (ids[30], asked)
    penalty = PageForm(instructor, page, f"{page.url.path}/penalty")
    page = penalty.send({"percent": "10", penalty.tag.select_one(".check input")["name"]: "on"})
    assert at(page) == (ids[20], asked)
    assert listed(follow(page, ".crumbs a")) == [ids[0], *ids[30::10]]
    assert listed(follow(instructor.get(f"{report}/pairs/{ids[55]}"), ".crumbs a")) == ids[50:]


def test_code_is_coloured_as_workers_stored_it(portal, instructor, student):
    assignment = assign(instructor)
    student.submit("copy", ODD)
    old = {f"2025/ana/{name}": text for name, text in ODD.items()} | {"2025/ben/m.py": b"print(1)"}
    upload = [("files", ("old.zip", zipped(old)))]
    instructor.post(f"{assignment.item.similarity_url}/archives", files=upload, title="Last year")
    portal.work()
    compared(portal, instructor, assignment)
    row = portal.first(SimilarPair)
    address = f"{assignment.item.similarity_url}/pairs/{row.id}"

    def keywords(end=""):
        panes = soup(instructor.get(address + end)).select(".pane")
        for pane in panes:
            for twin in pane.select(".twin"):
                twin.decompose()
            texts = [each.text.rstrip() for each in pane.select("pre")]
            assert texts == [ODD[name].decode().rstrip() for name in sorted(ODD)]
        return [[each.text for each in pane.select(".keyword")] for pane in panes]

    source, own = keywords()
    assert "import" in own
    assert keywords("/case.html") == [source, own] == [own, own]
    with portal.services.session.begin() as db:  # as a report was stored before it had colouring
        stored = db.get(SimilarPair, row.id)
        stored.pair = {key: each for key, each in stored.pair.items() if key != "source_highlights"}
    assert keywords() == [[], own]
    assert not soup(instructor.get(f"{address}/case.html")).select(
        "script, link, [src], .scrolling"
    )
