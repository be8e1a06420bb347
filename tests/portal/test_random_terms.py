"""Plays random terms through the portal's forms, and holds three things at every step.

No mark moves without a preview that named it. Pages, mail, the API and every export agree. And
nothing that a student is shown depends on a result that is withheld from them.
"""

from collections import defaultdict
from contextlib import closing
from datetime import timedelta

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from core.db.base import now
from tests.portal.test_assignments import EDIT, PROBLEM
from tests.portal.test_corrections import REGRADE
from tests.portal.test_similarity import REPORT
from tests.support.course import ASSIGNMENT, RIGHT, in_days, set_uploaded_at
from tests.support.forms import PageForm
from tests.support.invented_results import grade_waiting_runs, opposite_hidden_results
from tests.support.marks import EDITOR, own_marks, redraft, statuses, verify_and_publish
from tests.support.portal import open_portal
from tests.support.server import heading, is_preview, previewed
from tests.support.term import DATASETS, TEAMS, Term, without_keys

NAMES = st.sampled_from(list(TEAMS))
DAYS = st.sampled_from([1.5, -1.5, -3.5, -0.5])
NO_MARK = "–"


class RandomTerm(RuleBasedStateMachine):
    def __init__(self, term):
        super().__init__()
        term.start_again()
        self.term, self.instructor = term, term.instructor
        self.marks = term.marks()
        self.datasets, self.teams = dict(DATASETS), dict(TEAMS)
        self.skills = defaultdict(lambda: 2)
        self.latest = {"student": 1, "ana": 1, "classmate": 2, "ben": 2}
        self.dropped, self.extended, self.overridden = set(), set(), set()
        self.hidden_results, self.is_closed, self.is_open = "released", False, True
        self.in_view = "student"

    # What people do

    @rule(name=NAMES, skill=st.sampled_from([1, 3, 0, 2]), days_ago=st.sampled_from([0, 1, 2, 4]))
    def upload(self, name, skill, days_ago):
        response = self.term.students[name].submit("copy", RIGHT)
        is_admitted = self.is_open and name not in self.dropped and not self.has_closed_for(name)
        assert (response.status_code == 200) == is_admitted
        if not is_admitted:
            return
        number, team = int(response.url.path.split("/")[-1]), self.team_of(name)
        self.skills[number] = skill
        set_uploaded_at(self.term.services, number, now() - timedelta(days=days_ago))
        grade_waiting_runs(self.term.services, self.skills.__getitem__)
        self.latest |= dict.fromkeys(team, number)
        self.marks |= {each: mark for each, mark in self.term.marks().items() if each in team}
        self.check_mails(number, team - self.dropped)
        self.in_view = name

    @rule(
        name=NAMES,
        team=st.sampled_from(["Blue", "Red", ""]),
        ticks=st.sets(st.sampled_from(["give", "take"])),
    )
    def move(self, name, team, ticks):
        before, ticked = dict(self.marks), dict.fromkeys(ticks, "on")
        if self.act(name, f"{ASSIGNMENT}/teams", who=f"{name}@example.edu", name=team, **ticked):
            self.teams[name] = team
            if "take" in ticks:
                self.latest.pop(name, None)
        moved = {each for each in before if before[each] != self.marks[each]}
        assert moved <= ({name} if ticks else set())

    @rule(name=NAMES)
    def drop_or_take_back(self, name):
        place = "student" if name in self.dropped else "dropped"
        assert self.act(name, f"/courses/1/people/{self.term.ids[name]}", place=place)
        self.dropped ^= {name}

    @rule(name=NAMES, days=DAYS | st.none())
    def extend(self, name, days):
        due_at = "" if days is None else in_days(days)
        if self.act(name, f"{self.page_of(name)}/extension", due_at=due_at, reason="ill"):
            self.extended.discard(name)
            if days and days > 0:
                self.extended.add(name)

    @rule(name=NAMES, mark=st.sampled_from(["3.5", "0", "", "85"]), for_team=st.booleans())
    def override(self, name, mark, for_team):
        typed = {"points": mark, "reason": "viva"} | ({"team": "on"} if for_team else {})
        if self.act(name, f"{self.page_of(name)}/items/1/override", **typed):
            people = self.team_of(name) if for_team else {name}
            self.overridden = self.overridden | people if mark else self.overridden - people

    @rule(name=NAMES, percent=st.sampled_from(["25", "100"]))
    def penalise_or_undo(self, name, percent):
        user_id = self.term.ids[name]
        if not self.act(
            name, f"{REPORT}/pairs/1/penalty", percent=percent, **{f"user:{user_id}": "on"}
        ):
            assert self.act(name, f"{REPORT}/penalties/{user_id}/undo", case="1")

    @rule(
        days=DAYS,
        counts=st.sampled_from(["last", "best"]),
        points=st.sampled_from(["2.5", "0", "4"]),
    )
    def change_terms(self, days, counts, points):
        visible = next(iter(self.datasets))
        self.edit(
            {
                "due_at": in_days(days),
                "closes_at": "",
                "counts": counts,
                f"points:copy:{visible}": points,
            }
        )
        self.is_closed = False

    @rule(
        hidden_results=st.sampled_from(["withheld", "after_closing", "released"]),
        closes=st.booleans(),
    )
    def withhold_or_release(self, hidden_results, closes):
        times = (
            {"due_at": in_days(-1.5), "closes_at": in_days(-0.25)} if closes else {"closes_at": ""}
        )
        self.edit({"hidden_results": hidden_results} | times)
        self.hidden_results, self.is_closed = hidden_results, closes

    @rule(
        change=st.sampled_from(["rename", "correct", "add", "remove"]), difficulty=st.integers(1, 3)
    )
    def publish(self, change, difficulty):
        last, fresh = (
            list(self.datasets)[-1],
            f"set{len(self.skills)}-{sum(map(len, self.datasets))}",
        )
        if change == "correct":
            self.datasets[last] = f"{difficulty}\n"
        elif change == "rename":
            self.datasets[f"{last}x"] = self.datasets.pop(last)
        elif change == "add" or len(self.datasets) == 2:
            self.datasets[fresh] = f"{difficulty}\n"
        else:
            del self.datasets[last]
        redraft(self.term.portal, self.datasets)
        verify_and_publish(self.term.portal, self.instructor)
        before = dict(self.marks)
        assert self.act(self.in_view, f"{EDITOR}/verify", action="publish")
        assert change not in ("rename", "correct") or self.marks == before

    @rule(decision=st.sampled_from(["apply", "discard"]))
    def regrade(self, decision):
        self.instructor.post(REGRADE, which="all")
        grade_waiting_runs(self.term.services, self.skills.__getitem__)
        page = self.instructor.get(REGRADE)
        assert self.term.marks() == self.marks
        settled = PageForm(self.instructor, page, f"{REGRADE}/settle").send({"action": decision})
        assert (settled.status_code, is_preview(settled)) == (200, False)
        if decision == "apply":
            self.expect(previewed(page))

    @rule()
    def withdraw_or_open(self):
        assert self.act(
            self.in_view, f"{EDITOR}/open", action="withdraw" if self.is_open else "open"
        )
        self.is_open = not self.is_open

    # What must hold

    @invariant()
    def only_previewed_marks_have_moved(self):
        assert self.term.marks() == self.marks
        for name in set(TEAMS) - self.overridden:
            assert self.marks[name] == NO_MARK or float(self.marks[name]) <= float(
                self.marks["total"]
            )

    @invariant()
    def staff_are_told_the_same_marks(self):
        enrolled = {name: self.marks[name] for name in TEAMS if name not in self.dropped}
        assert self.term.gradebook() == enrolled
        graded = {name: mark for name, mark in enrolled.items() if mark != NO_MARK}
        assert self.term.exported("marks.csv") == self.term.exported("marks.xlsx") == graded
        for name in ("canvas.csv", "moodle.csv"):
            exported = self.term.exported(name)
            zeros = {each: "0" for each in exported if self.has_closed_for(each)}
            assert exported == zeros | graded

    @invariant()
    def a_student_is_told_one_truth_and_nothing_that_is_withheld(self):
        name = self.in_view
        if name in self.dropped:
            return
        pages = self.pages_of(name)
        (shown,) = own_marks(pages[ASSIGNMENT])
        if self.is_withheld_from(name) and name not in self.overridden:
            assert shown.endswith("on visible data") or shown == "Not released yet"
        else:
            assert shown == f"{self.marks[name]} of {self.marks['total']}"
        for path, page in pages.items():
            if path.startswith("/api"):
                reply = page.json()
                assert reply["mark"]["text"] == shown
                assert reply["label"] == heading(pages[f"/submissions/{reply['id']}"])
                if counted := reply["mark"]["submission"]:
                    verdict = heading(self.term.students[name].get(f"/submissions/{counted}"))
                    assert statuses(pages["/courses/1"]) == [verdict]
            elif self.marks[name] != NO_MARK:
                assert own_marks(page) == [shown]
        if self.is_withheld_from(name):
            with opposite_hidden_results(self.term.services):
                for path, page in self.pages_of(name).items():
                    assert without_keys(page) == without_keys(pages[path])

    def check_mails(self, number, readers):
        mails = self.term.take_mails()
        assert set(mails) == readers
        for name, mail in mails.items():
            page = self.term.students[name].get(f"/submissions/{number}")
            assert mail.subject == f"Copy: {heading(page)}"
            assert mail.body.endswith(f": {own_marks(page)[0]}\n")
            assert not (self.is_withheld_from(name) and mail.subject == "Copy: Accepted")

    # Helpers

    def act(self, about, path, /, **typed):
        """Sends one of the instructor's forms, and returns whether it was taken."""
        self.in_view = about
        return self.say_yes(self.instructor.propose(path, **typed))

    def edit(self, typed):
        assert self.say_yes(PageForm(self.instructor, EDIT, EDIT).send(typed))

    def say_yes(self, response):
        if is_preview(response):
            assert self.term.marks() == self.marks
            self.expect(previewed(response))
            response = self.instructor.confirm(response)
            assert (response.status_code, is_preview(response)) == (200, False)
        assert response.status_code in (200, 422)
        return response.status_code == 200

    def expect(self, rows):
        for name, _, before, after in rows:
            assert self.marks[name] == before != after
            self.marks[name] = after

    def pages_of(self, name):
        paths = ["/courses/1", ASSIGNMENT, *([PROBLEM] if self.is_open else [])]
        pages = {path: self.term.students[name].get(path) for path in paths}
        if name in self.latest:
            path = f"/submissions/{self.latest[name]}"
            pages[path] = self.term.students[name].get(path)
            pages[f"/api/v1{path}"] = self.term.apis[name].get(f"/api/v1{path}")
        return pages

    def page_of(self, name):
        return f"/courses/1/students/{self.term.ids[name]}/assignments/1"

    def team_of(self, name):
        return {each for each, team in self.teams.items() if team and team == self.teams[name]} | {
            name
        }

    def has_closed_for(self, name):
        return self.is_closed and not self.extended & self.team_of(name)

    def is_withheld_from(self, name):
        if self.hidden_results == "after_closing":
            return not self.has_closed_for(name)
        return self.hidden_results == "withheld"


def test_random_terms(tmp_path, local):
    mail = {"smtp_url": "smtp://127.0.0.1:1", "mail_from": "a@example.edu"}
    with (
        open_portal(tmp_path, local, public_url="http://example.edu", **mail) as portal,
        closing(Term(portal)) as term,
    ):
        # Shrinking would take minutes, and a term is short enough to read as it is.
        limits = settings(max_examples=8, stateful_step_count=25, phases=[Phase.generate])
        run_state_machine_as_test(lambda: RandomTerm(term), settings=limits)
