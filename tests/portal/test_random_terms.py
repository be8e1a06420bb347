"""Plays random terms through the portal's forms, and holds three things after every step.

No mark moves without a preview that named it. Pages, mail, the API and every export agree. And
nothing that a student is shown depends on a result that is withheld from them.

Each term shuffles one list of steps. Hypothesis's state machines leave whole rules out of a run,
and there is time for too few runs to make up for that.
"""

import random
from contextlib import closing

from tests.support.invented_results import opposite_hidden_results
from tests.support.pages import heading, own_marks, statuses, without_keys
from tests.support.portal import open_portal
from tests.support.term import TEAMS, Term
from tests.support.term_actions import Actions

SEEDS = range(5)
MOVE_MARKS = [
    "upload",
    "move",
    "extend",
    "override",
    "penalise_or_undo",
    "change_terms",
    "publish",
    "regrade",
]
STEPS = [
    *MOVE_MARKS,
    *["upload"] * 6,
    *["move", "publish", "withhold_or_release"] * 2,
    *["extend", "regrade", "drop_or_take_back", "withdraw_or_open"],
]
NO_MARK = "–"


def test_random_terms(tmp_path, local):
    mail = {"smtp_url": "smtp://127.0.0.1:1", "mail_from": "a@example.edu"}
    with (
        open_portal(tmp_path, local, public_url="http://example.edu", **mail) as portal,
        closing(Term(portal)) as term,
    ):
        have_moved_marks = set().union(*(play(term, seed) for seed in SEEDS))
    assert have_moved_marks >= set(MOVE_MARKS)


def play(term, seed):
    """Returns the kinds of step that moved a mark."""
    rng = random.Random(seed)
    played = Actions(term, rng)
    have_moved_marks = set()
    for step in rng.sample(STEPS, len(STEPS)):
        name = rng.choice(list(TEAMS))
        before = dict(played.marks)
        print(f"Seed {seed}: {step}, {name}, from {before}")
        getattr(played, step)(name)
        if played.marks != before:
            have_moved_marks.add(step)
        check_marks(term, played)
        check_staff_views(term, played)
        check_mails(term, played, name)
        if name not in played.dropped:
            check_student_views(term, played, name)
    return have_moved_marks


def check_marks(term, played):
    marks = term.marks()
    assert marks == played.marks
    for name in set(TEAMS) - played.overridden:
        assert marks[name] == NO_MARK or float(marks[name]) <= float(marks["total"])


def check_staff_views(term, played):
    enrolled = {name: played.marks[name] for name in TEAMS if name not in played.dropped}
    assert term.gradebook() == enrolled
    graded = {name: mark for name, mark in enrolled.items() if mark != NO_MARK}
    assert term.exported("marks.csv") == term.exported("marks.xlsx") == graded
    zeros = {name: "0" for name in enrolled if played.has_closed_for(name)}
    assert term.exported("canvas.csv") == zeros | graded
    total = float(played.marks["total"])
    in_range = {name: mark for name, mark in (zeros | graded).items() if float(mark) <= total}
    assert term.exported("moodle.csv") == in_range


def check_mails(term, played, sender):
    mails = term.take_mails()
    assert set(mails) == played.to_be_mailed
    played.to_be_mailed = set()
    for name, mail in mails.items():
        page = term.students[name].get(played.latest[sender].url)
        assert mail.subject == f"Copy: {heading(page)}"
        assert f"Your mark for this problem: {own_marks(page)[0]}\n" in mail.body


def check_student_views(term, played, name):
    pages = pages_of(term, played, name)
    mark = played.marks[name]
    (shown,) = own_marks(pages[term.assignment.url])
    if played.is_withheld_from(name) and name not in played.overridden:
        assert shown.endswith("on visible data") or shown == "Not released yet"
    else:
        assert shown == f"{mark} of {played.marks['total']}"
    for path, page in pages.items():
        if path.startswith("/api"):
            reply = page.json()
            assert reply["mark"]["text"] == shown
            assert reply["label"] == heading(pages[f"/submissions/{reply['id']}"])
            if counted := reply["mark"]["submission"]:
                verdict = heading(term.students[name].get(f"/submissions/{counted}"))
                assert statuses(pages[term.portal.course.url]) == [verdict]
        elif mark != NO_MARK:
            assert own_marks(page) == [shown]
    if played.is_withheld_from(name):
        with opposite_hidden_results(term.services):
            for path, page in pages_of(term, played, name).items():
                assert without_keys(page) == without_keys(pages[path])


def pages_of(term, played, name):
    """By path, what a student gets from the pages and the API that speak of their work."""
    paths = [term.portal.course.url, term.assignment.url]
    if played.is_open:
        paths.append(term.portal.problem.url)
    pages = {path: term.students[name].get(path) for path in paths}
    if name in played.latest:
        latest = played.latest[name]
        pages[latest.url] = term.students[name].get(latest.url)
        pages[latest.api_url] = term.apis[name].get(latest.api_url)
    return pages
