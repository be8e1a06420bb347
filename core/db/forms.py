"""The forms that were sent lately, so that one which is sent twice is acted on once."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from core.db.base import Base, now


class FormReceipt(Base):
    """Records that a form was sent, and where its answer led.

    Holds nothing of what the form held, and no page that it was answered with.
    """

    __tablename__ = "form_receipts"

    digest: Mapped[str] = mapped_column(primary_key=True)
    """Of the form's address, key and content."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
    answered_at: Mapped[datetime | None]
    location: Mapped[str | None]
    """Where the answer led. None for an answer that was itself a page or a file."""
    notice: Mapped[str | None]
