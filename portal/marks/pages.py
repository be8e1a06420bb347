"""Answers that the routes of other features give too."""

from fastapi import Response
from sqlalchemy import ColumnElement

from core.course import regrades
from core.course.seat import Seat
from core.db.assignments import Item
from core.services import Services
from core.text.display import counted
from portal.audit.log import Topic, record
from portal.web.context import Db
from portal.web.pages import redirect
from portal.web.urls import url_for


def queue_regrade(
    db: Db, services: Services, seat: Seat, item: Item, which: ColumnElement[bool]
) -> Response:
    """Adds these submissions to the item's regrade, commits, and leads to the regrade's page."""
    runs = regrades.add_to_regrade(db, item, which)
    added = f"Queued {counted(len(runs), 'submission')} for the regrade of {item.label}."
    if runs:
        record(db, seat, Topic.MARKS, added)
    services.queue.commit_and_send(db, *runs)
    page = url_for("regrade", item)
    return redirect(page, added if runs else "The regrade has those submissions already.")
