"""What students and staff do in a random term, with a record of what they should then be told."""

from collections import defaultdict
from datetime import timedelta

from core.db.base import now
from core.db.similarity import Decision
from tests.support.assignments import in_days, set_uploaded_at
from tests.support.authoring import redraft, verify_and_publish
from tests.support.forms import PageForm
from tests.support.invented_results import grade_waiting_runs
from tests.support.pages import is_preview, previewed
from tests.support.scripts import RIGHT
from tests.support.term import DATASETS, TEAMS
from tests.support.visitor import submission_at


class Actions:
    """Each action takes the student whom it is about, and chooses the rest at random.

    `marks` changes only by a preview that was confirmed, or for the people of an upload.
    """

    def __init__(self, term, rng):
        term.start_again()
        self.term = term
        self.instructor = term.instructor
        self.rng = rng
        self.portal = term.portal
        self.assignment = term.assignment
        self.marks = term.marks()
        self.datasets = dict(DATASETS)
        self.teams = dict(TEAMS)
        self.skills = defaultdict(lambda: 2)
        self.latest = {name: term.first_submissions[team] for name, team in TEAMS.items()}
        self.dropped = set()
        self.extended = set()
        self.overridden = set()
        self.hidden_results = "released"
        self.is_closed = False
        self.is_open = True
        self.to_be_mailed = set()

    def upload(self, name):
        if not self.is_open and self.rng.random() < 0.7:  # or most of a term's would be refused
            self.withdraw_or_open(name)
        response = self.term.students[name].submit("copy", RIGHT)
        is_admitted = self.is_open and name not in self.dropped and not self.has_closed_for(name)
        assert (response.status_code == 200) == is_admitted
        if not is_admitted:
            return
        submission = submission_at(response)
        team = self.team_of(name)
        self.skills[submission.id] = self.rng.randint(0, 3)
        set_uploaded_at(self.portal, submission, now() - timedelta(days=self.rng.randint(0, 2)))
        grade_waiting_runs(self.term.services, self.skills.__getitem__)
        self.latest |= dict.fromkeys(team, submission)
        self.marks |= {each: mark for each, mark in self.term.marks().items() if each in team}
        self.to_be_mailed = team - self.dropped

    def move(self, name):
        team = self.rng.choice(["Red", "Blue", "Blue", ""])
        ticks = self.rng.choice([[], [], ["give"], ["take"], ["give", "take"]])
        before = dict(self.marks)
        ticked = dict.fromkeys(ticks, "on")
        if self._post(self.assignment.teams_url, who=f"{name}@example.edu", name=team, **ticked):
            self.teams[name] = team
            if "take" in ticks:
                self.latest.pop(name, None)
        moved = {each for each in before if before[each] != self.marks[each]}
        assert moved <= ({name} if ticks else set())

    def drop_or_take_back(self, name):
        place = "student" if name in self.dropped else "dropped"
        assert self._post(self.portal.course.member_url(self.term.ids[name]), place=place)
        self.dropped ^= {name}

    def extend(self, name):
        days = self.rng.choice([1.5, 1.5, -0.75, None])
        due_at = in_days(days) if days else ""
        if self._post(
            self.assignment.extension_url(self.term.ids[name]), due_at=due_at, reason="ill"
        ):
            self.extended.discard(name)
            if days and days > 0:
                self.extended.add(name)

    def override(self, name):
        choices = ["3.5", "0", "85"]
        if name in self.overridden:
            choices.append("")  # which removes it
        mark = self.rng.choice(choices)
        ticked = self.rng.choice([{}, {}, {"team": "on"}])
        path = self.assignment.item.override_url(self.term.ids[name])
        if self._post(path, points=mark, reason="viva", **ticked):
            people = self.team_of(name) if ticked else {name}
            self.overridden = self.overridden | people if mark else self.overridden - people

    def penalise_or_undo(self, name):
        user_id = self.term.ids[name]
        if not self._post(
            f"{self.term.pair_url}/penalty", percent="25", **{f"user:{user_id}": "on"}
        ):
            undo = f"{self.assignment.item.similarity_url}/penalties/{user_id}/undo"
            assert self._post(undo, case=self.portal.first(Decision).id)

    def change_terms(self, _):
        self.is_closed = False
        self._edit(
            {
                "due_at": in_days(self.rng.choice([-2.5, -1.5, -0.5])),
                "closes_at": "",
                "counts": self.rng.choice(["best", "last"]),
                "points:copy:sample": self.rng.choice(["0", "2.5", "4"]),
            }
        )

    def withhold_or_release(self, _):
        """Changes when hidden results are shown. Closing releases them to all with no extension."""
        choices = ["withheld", "after_closing", "released"]
        choices.remove(self.hidden_results)
        self.hidden_results = self.rng.choice(choices)
        self.is_closed = self.rng.random() < 0.3
        times = {"due_at": in_days(-1.5), "closes_at": in_days(-0.25) if self.is_closed else ""}
        self._edit({"hidden_results": self.hidden_results} | times)

    def publish(self, _):
        change = self.rng.choice(["rename", "correct", "add or remove", "add or remove"])
        last = list(self.datasets)[-1]
        rows = f"{self.rng.randint(1, 3)}\n"
        if change == "rename":
            self.datasets[f"{last}x"] = self.datasets.pop(last)
        elif change == "correct":
            self.datasets[last] = rows
        elif len(self.datasets) == 2:
            self.datasets[f"set{self.rng.randrange(1000)}"] = rows
        else:
            del self.datasets[list(self.datasets)[1]]  # the oldest, which most have passed
        redraft(self.portal, self.datasets)
        verify_and_publish(self.portal, self.instructor)
        before = dict(self.marks)
        assert self._post(f"{self.portal.problem.editor_url}/verify", action="publish")
        assert change == "add or remove" or self.marks == before

    def regrade(self, _):
        path = self.assignment.item.regrade_url
        self.instructor.post(path, which="all")
        grade_waiting_runs(self.term.services, self.skills.__getitem__)
        page = self.instructor.get(path)
        action = self.rng.choice(["apply", "apply", "discard"])
        assert self.term.marks() == self.marks
        settled = PageForm(self.instructor, page, f"{path}/settle").send({"action": action})
        assert (settled.status_code, is_preview(settled)) == (200, False)
        if action == "apply":
            self._expect(previewed(page))

    def withdraw_or_open(self, _):
        assert self._post(
            f"{self.portal.problem.editor_url}/open", action="withdraw" if self.is_open else "open"
        )
        self.is_open = not self.is_open

    def team_of(self, name):
        own = self.teams[name]
        return {each for each, team in self.teams.items() if team == own} if own else {name}

    def has_closed_for(self, name):
        return self.is_closed and not self.extended & self.team_of(name)

    def is_withheld_from(self, name):
        if self.hidden_results == "after_closing":
            return not self.has_closed_for(name)
        return self.hidden_results == "withheld"

    def _post(self, path, /, **typed):
        """Sends one of the instructor's forms, and returns whether it was taken."""
        return self._say_yes(self.instructor.propose(path, **typed))

    def _edit(self, typed):
        path = self.assignment.edit_url
        assert self._say_yes(PageForm(self.instructor, path, path).send(typed))

    def _say_yes(self, response):
        if is_preview(response):
            assert self.term.marks() == self.marks
            self._expect(previewed(response))
            response = self.instructor.confirm(response)
            assert (response.status_code, is_preview(response)) == (200, False)
        assert response.status_code in (200, 422)
        return response.status_code == 200

    def _expect(self, rows):
        for name, _, before, after in rows:
            assert self.marks[name] == before != after
            self.marks[name] = after
