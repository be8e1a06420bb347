"""An instructor at work on one problem, and the one way in which the editor changes its draft."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.grading import CourseProblem
from core.db.locks import lock_row
from core.services import Services
from portal.audit.log import Topic, record
from portal.authoring import shown
from portal.authoring.draft import Draft
from portal.authoring.form_words import in_form_words
from portal.authoring.history import change_draft
from portal.authoring.table_identity import find_table, hidden_identity
from portal.authoring.typed_forms import forget_resumed
from portal.web.exceptions import NotFoundError
from portal.web.stamps import ShownValues, compare_stamp
from portal.web.urls import url_for


@dataclass(frozen=True)
class ProblemEditor:
    """One request to one problem's authoring pages."""

    db: Session
    services: Services
    seat: Seat
    problem: CourseProblem
    note_move: Callable[[str, Mapping[str, str]], None]
    """Is told the address and hidden fields that the sent form has by now, in case of a refusal."""

    @property
    def owner(self) -> str:
        """Names this person's work on this problem, whose slug and id may become another's."""
        return f"{self.seat.user.id}.{self.problem.id}.{self.problem.created_at:%Y%m%d%H%M%S%f}"

    def draft(self) -> Draft:
        """Opens a copy of the draft. Nothing that is done to it is saved."""
        return Draft(self.problem.draft, self.services.blobs)

    def record(self, change: str) -> None:
        """Writes a change into the audit log."""
        record(self.db, self.seat, Topic.PROBLEMS, change)

    def edit_of(self, section: str) -> str:
        """Words an edit of a section for the audit log."""
        return f"Edited the {section} of the draft of {self.problem.slug}"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Locks the problem, so that two people's edits follow one another, and then commits."""
        try:
            if not lock_row(self.db, CourseProblem, self.problem.id):
                raise NotFoundError
            self.db.refresh(self.problem)
            yield
            self.db.commit()
        except BaseException:
            self.db.rollback()
            raise

    @contextmanager
    def locked_draft(self) -> Iterator[Draft]:
        """Saves what the block does to the draft, as one step that can be undone.

        If the block raises, or leaves a manifest that does not parse, nothing is saved.
        """
        with self.locked():
            draft = self.draft()
            yield draft
            change = draft.change or "changed the draft"
            change_draft(self.db, self.seat, self.problem, draft.saved_files(), change)

    @contextmanager
    def editing(
        self, section: str, typed: Mapping[str, str], *, in_toml: bool = False
    ) -> Iterator[Draft]:
        """Saves what the block does to the draft, for a form of one of the editor's sections.

        Faults are put in the forms' words, unless the form is the one where TOML is typed.
        """
        wording = nullcontext() if in_toml else in_form_words(self.draft())
        with wording, self.locked_draft() as draft:
            with guarding_unseen_files(draft, typed):
                yield draft
            forget_resumed(self.db, self.problem, typed)
            self.record(self.edit_of(section))

    def find(
        self, draft: Draft, key: str, number: int, typed: Mapping[str, str], route: str
    ) -> int:
        """Finds the number that a form's table has by now, in the list `[[key]]`.

        `number` is the one that it had when the form was drawn, and `route` is where that is sent.
        """
        identities = draft.identities(key)
        fields = [hidden_identity(identities, each) for each in range(len(identities))]
        number = find_table(fields, key, number, typed)
        self.note_move(url_for(route, self.problem, number=number), fields[number])
        return number


@contextmanager
def guarding_unseen_files(draft: Draft, typed: Mapping[str, str]) -> Iterator[None]:
    """Refuses a change that drops or replaces a file which its form did not show.

    A file that only gets another name is not lost.
    """
    before = dict(draft.files)
    yield
    moved = {blob for path, blob in draft.files.items() if path not in before}
    lost = {
        path: blob
        for path, blob in before.items()
        if draft.files.get(path) != blob and (path in draft.files or blob not in moved)
    }
    described = shown.files(shown.without_texts(lost))
    compare_stamp(typed, described, only=described)


def refuse_if_changed(typed: Mapping[str, str], values: ShownValues) -> None:
    """Refuses a form that showed other values than these, which are read from a locked draft."""
    compare_stamp(typed, values, only=values)
