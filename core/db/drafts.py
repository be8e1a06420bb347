"""What the editor keeps beside a draft: its earlier states, and what is being typed into it."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.db.base import Row, now
from core.db.people import User


class DraftStep(Row):
    """One change to a draft, which can be undone and then redone."""

    __tablename__ = "draft_steps"

    problem_id: Mapped[int] = mapped_column(
        ForeignKey("problems.id", ondelete="CASCADE"), index=True
    )
    change: Mapped[str]
    """What was done, such as "removed the dataset large"."""
    author: Mapped[str]
    """The name of who did it."""
    files: Mapped[dict[str, str]] = mapped_column(deferred=True)
    """The draft before the change or, once that is undone, after it: each blob by its path."""
    is_undone: Mapped[bool] = mapped_column(default=False)
    typing: Mapped[str | None]
    """Says who typed where. More typing of the same kind joins this step."""
    changed_at: Mapped[datetime] = mapped_column(default=now)


class TypedForm(Row):
    """One form of the editor in one browser tab, and what of its text could not be saved."""

    __tablename__ = "typed_forms"
    __table_args__ = (UniqueConstraint("problem_id", "writer"),)

    problem_id: Mapped[int] = mapped_column(ForeignKey("problems.id", ondelete="CASCADE"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    writer: Mapped[str]
    """A random name that the tab gave the form when it was drawn."""
    sequence: Mapped[int]
    """The number of its latest request. An earlier one that comes late is ignored."""
    form: Mapped[str]
    """Which form it is, such as `rules` or `datasets/2`."""
    identity: Mapped[dict[str, str]]
    """The hidden fields by which the form finds its table again, if it is a table's."""
    written: Mapped[dict[str, str]]
    """The hash of each value that it saved last, so that it is never in conflict with itself."""
    unsaved: Mapped[dict[str, str]]
    """The text of each field that was not saved."""
    seen: Mapped[dict[str, str]]
    """The hashes of what those fields showed before they were typed into."""
    reason: Mapped[str | None]
    """Why they were not saved. None if all was."""
    changed_at: Mapped[datetime] = mapped_column(default=now)

    user: Mapped[User] = relationship(lazy="joined")
