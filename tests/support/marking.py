"""A class to mark by hand, and what markers do with it."""

from dataclasses import dataclass

from core.db.rubrics import Marking, Rubric
from tests.support.factories import (
    make_assignment,
    make_graded_run,
    make_item,
    make_student,
    make_submission,
)
from tests.support.forms import PageForm
from tests.support.handles import ItemHandle
from tests.support.pages import soup
from tests.support.rubrics import make_rubric, ticks_of
from tests.support.scripts import RIGHT

FROM_SCRIPT = {"X-Requested-With": "outbox"}


@dataclass(frozen=True)
class ClassToMark:
    """An item worth 10 automatic points, with a rubric."""

    database: object
    item: ItemHandle
    rubric: Rubric

    @property
    def url(self):
        return f"{self.item.assignment.url}/items/{self.item.id}/marking"

    @property
    def feedback_url(self):
        return self.url.replace("/marking", "/feedback")

    def paper_url(self, login):
        return f"{self.url}/students/{self.database.user_id(login)}"

    def hand_in(self, login, failed=(), scripts=RIGHT, **columns):
        """Makes a graded submission."""
        user_id = self.database.user_id(login)
        submission = make_submission(self.database, user_id, self.item, scripts=scripts, **columns)
        make_graded_run(self.database, submission, failed)
        return submission

    def add_students(self, *logins, **membership):
        """Enrols students, each with a right submission."""
        for login in logins:
            make_student(self.database, login, **membership)
            self.hand_in(login)

    def ticks(self, *texts):
        """The fields that tick these rubric items."""
        return {f"tick:{each}": "on" for each in ticks_of(self.rubric, *texts)}

    def panel(self, marker, login):
        return PageForm(marker, self.paper_url(login), self.paper_url(login))

    def mark(self, marker, login, *texts, **typed):
        """Ticks rubric items and completes the marking, as without JavaScript."""
        answer = self.panel(marker, login).send(self.ticks(*texts) | {"complete": "on"} | typed)
        assert answer.status_code == 200, answer.text
        return answer

    def comment(self, marker, login, text, file="mapper.py", line=1, **typed):
        """Comments on a line by its link, and returns the answer."""
        page = f"{self.paper_url(login)}?file={file}&line={line}"
        form = PageForm(marker, page, f"{self.paper_url(login)}/comments", "[name=file]")
        return form.send({"text": text} | typed)

    def next_for(self, marker, **fields):
        """Asks for the next unmarked paper, and returns the page that it leads to."""
        return marker.post(f"{self.url}/next", **fields)

    def stored_ticks(self):
        """The texts that are ticked in each marking, by the name of its submission's sender."""
        texts = {each.id: each.text for part in self.rubric.parts for each in part.items}
        with self.database.services.session() as db:
            return {
                each.submission.user.name: sorted(texts[tick] for tick in each.ticked_ids)
                for each in db.query(Marking)
            }


def class_to_mark(database, *parts, **terms):
    """Makes an assignment of `copy` with a rubric, by default that of `make_rubric`."""
    item = make_item(database, make_assignment(database, **terms))
    return ClassToMark(database, item, make_rubric(database, item, *parts))


def texts(response, selector):
    """The words of each element that the selector finds."""
    return [" ".join(each.get_text(" ").split()) for each in soup(response).select(selector)]
