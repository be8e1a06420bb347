"""A class is shared out so that no paper is handed to two markers, and none is forgotten."""

from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy.exc import IntegrityError

from core.db.base import now
from core.db.marking import MarkingClaim
from core.db.people import CourseRole, Membership
from portal.marking.shares import dealt
from tests.support.factories import enrol, make_user
from tests.support.forms import PageForm
from tests.support.marking import class_to_mark, texts
from tests.support.pages import heading, said
from tests.support.waiting import at_once


def test_markers_who_ask_at_once_are_handed_different_papers(either_portal):
    portal = either_portal
    work = class_to_mark(portal)
    work.add_students("a", "b", "c", "d")
    for number in range(6):
        enrol(portal, make_user(portal, f"m{number}").id, CourseRole.ASSISTANT)
    markers = [portal.visitor(f"m{number}") for number in range(6)]
    handed = []

    def ask(marker):
        page = work.next_for(marker)
        handed.append(heading(page))
        return page

    assert at_once([lambda each=each: ask(each) for each in markers]) == [200] * 6
    assert sorted(handed) == ["a", "b", "c", "copy", "copy", "d"]  # two are sent to the overview
    # The database itself holds the rule, whatever the application does.
    taken = {"item_id": work.item.id, "submission_id": portal.first(MarkingClaim).submission_id}
    with pytest.raises(IntegrityError):
        portal.add(MarkingClaim(marker_id=portal.user_id("admin"), expires_at=now(), **taken))


def test_a_paper_that_another_has_open_says_so_until_the_claim_ends(portal, instructor):
    work = class_to_mark(portal)
    work.hand_in("student")
    assistant = portal.visitor("assistant")
    assistant.get(work.paper_url("student"))
    assert "assistant has this open" in instructor.get(work.paper_url("student")).text
    assert "Other markers have open" in said(work.next_for(instructor), "status")

    portal.change(MarkingClaim, expires_at=now() - timedelta(seconds=1))
    assert heading(work.next_for(instructor)) == "student"
    paper = work.paper_url("student")
    PageForm(assistant, paper, f"{paper}/take-over").send()
    assert "assistant has this open" in instructor.get(paper).text


def papers_of(visitor, work, marker):
    return texts(visitor.get(f"{work.url}?marker={marker}"), ".papers th a")


def test_even_shares_with_a_latecomer_and_a_marker_who_leaves(portal, instructor):
    work = class_to_mark(portal)
    work.add_students("a", "b", "c", "d", "e")
    assistant = portal.visitor("assistant")
    own, other = portal.user_id("instructor"), portal.user_id("assistant")
    work.mark(instructor, "e")
    work.panel(assistant, "a").send(work.ticks("No combiner"))
    shared = instructor.post(f"{work.url}/shares", marker=[own, other])
    assert said(shared, "status") == "Shared 4 papers among instructor and assistant."
    assert papers_of(instructor, work, other) == ["a", "d"]

    work.add_students("a latecomer")
    for expected in ("b", "c", "a latecomer"):
        assert heading(work.next_for(instructor)) == expected
        work.mark(instructor, expected)
    assert "Your share is marked" in said(work.next_for(instructor), "status")
    assert heading(work.next_for(instructor, helps="on")) == "d"

    portal.change(Membership, {"user_id": other}, is_dropped=True)
    assert papers_of(instructor, work, "nobody")[0] == "d"
    assert heading(work.next_for(instructor)) == "d"
    refused = instructor.post(f"{work.url}/shares", marker=[other])
    assert refused.status_code == 422


def test_a_section_brings_its_latecomers_to_its_marker(portal, instructor):
    work = class_to_mark(portal)
    work.add_students("a", section="A")
    work.add_students("b", section="B")
    own, other = portal.user_id("instructor"), portal.user_id("assistant")
    stale = PageForm(instructor, work.url, f"{work.url}/sections")
    instructor.post(f"{work.url}/sections", **{"section:A": own, "section:B": other})
    assert stale.send({"section:B": own}).status_code == 409
    work.add_students("late", section="B")
    assert papers_of(instructor, work, other) == ["b", "late"]
    assert heading(work.next_for(portal.visitor("assistant"))) == "b"


@given(st.lists(st.none() | st.integers(1, 6), max_size=40), st.sets(st.integers(1, 5), min_size=1))
def test_dealing_is_as_even_as_half_marked_papers_allow(begun_by, markers):
    markings = [each and SimpleNamespace(marker_id=each) for each in begun_by]
    papers = [SimpleNamespace(by_hand=SimpleNamespace(marking=each)) for each in markings]
    pairs = dealt(papers, sorted(markers))
    assert sorted(id(paper) for paper, _ in pairs) == sorted(map(id, papers))
    load = Counter(marker for _, marker in pairs)
    for paper, marker in pairs:
        if paper.by_hand.marking and paper.by_hand.marking.marker_id in markers:
            assert marker == paper.by_hand.marking.marker_id
        else:
            assert marker in markers
            assert load[marker] <= min(load[each] for each in markers) + 1
