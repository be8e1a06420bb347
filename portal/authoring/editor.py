"""An instructor at work on one problem, and the one way in which the editor changes its draft."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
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
from portal.web.stamps import ShownValues, compare_stamp
from portal.web.urls import url_for
from problems.errors import ProblemError


@dataclass(frozen=True)
class ProblemEditor:
    """One request to one problem's authoring pages."""

    db: Session
    services: Services
    seat: Seat
    problem: CourseProblem
    note_move: Callable[[str, Mapping[str, str]], None]
    """Is told the address and hidden fields that the sent form has by now, in case of a refusal."""

    def draft(self) -> Draft:
        """Opens a copy of the draft. Nothing that is done to it is saved."""
        return Draft(self.problem.draft, self.services.blobs)

    def record(self, change: str) -> None:
        """Writes a change into the audit log."""
        record(self.db, self.seat, Topic.PROBLEMS, change)

    @contextmanager
    def locked_draft(self) -> Iterator[Draft]:
        """Locks the draft, so that two people's edits follow one another, and then commits.

        If the block raises, or leaves a manifest that does not parse, nothing is saved.
        """
        try:
            lock_row(self.db, CourseProblem, self.problem.id)
            self.db.refresh(self.problem)
            draft = self.draft()
            yield draft
            change = draft.change or "changed the draft"
            change_draft(self.db, self.seat, self.problem, draft.saved_files(), change)
            self.db.commit()
        except BaseException:
            self.db.rollback()
            raise

    @contextmanager
    def editing(self, section: str, typed: Mapping[str, str]) -> Iterator[Draft]:
        """Saves what the block does to the draft, for a form of one of the editor's sections."""
        try:
            with self.locked_draft() as draft:
                with guarding_unseen_files(draft, typed):
                    yield draft
                self.record(f"Edited the {section} of the draft of {self.problem.slug}")
        except ProblemError as error:
            if section == "files":  # there the keys themselves are typed
                raise
            manifest = self.draft().manifest
            raise ProblemError(*(in_form_words(each, manifest) for each in error.faults)) from error

    def find(
        self, draft: Draft, key: str, number: int, typed: Mapping[str, str], route: str
    ) -> int:
        """Finds the number that a form's table has by now, in the list `[[key]]`.

        `number` is the one that it had when the form was drawn, and `route` is where that is sent.
        """
        identities = draft.identities(key)
        number = find_table(identities, key, number, typed)
        address = url_for(route, self.problem, number=number)
        self.note_move(address, hidden_identity(identities, number))
        return number


@contextmanager
def guarding_unseen_files(draft: Draft, typed: Mapping[str, str]) -> Iterator[None]:
    """Refuses a change that drops or replaces a file which its form did not show."""
    before = shown.files_among(draft, draft.files)
    yield
    after = shown.files_among(draft, draft.files)
    lost = [name for name in before if after.get(name) != before[name]]
    compare_stamp(typed, before, only=lost)


def refuse_if_changed(typed: Mapping[str, str], values: ShownValues) -> None:
    """Refuses a form that showed other values than these, which are read from a locked draft."""
    compare_stamp(typed, values, only=values)
