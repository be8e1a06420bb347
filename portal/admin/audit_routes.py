"""The admin's page of the audit log."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from sqlalchemy import select

from core.db.people import Course
from portal.admin.audit_search import AuditFilters, find_entries
from portal.audit.log import Topic
from portal.web.context import Admin, Db
from portal.web.exceptions import FormError
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()

ENTRIES_SHOWN = 100


@router.get(PATHS["audit_log"])
def audit_log(
    request: Request,
    db: Db,
    _: Admin,
    filters: Annotated[AuditFilters, Depends()],
    before: Annotated[int, Query(ge=1, lt=2**31)] = 2**31 - 1,
) -> Response:
    """Shows the newest entries that match the filters, of those whose id is below `before`."""
    error = None
    try:
        found = find_entries(db, filters, before, ENTRIES_SHOWN + 1)
    except FormError as refusal:
        found = []
        error = str(refusal)
    courses = db.execute(select(Course.id, Course.title).order_by(Course.id.desc())).all()
    return render(
        request,
        "admin/audit.html",
        422 if error else 200,
        error=error,
        filters=asdict(filters),
        entries=found[:ENTRIES_SHOWN],
        has_more=len(found) > ENTRIES_SHOWN,
        courses=courses,
        topics=list(Topic),
    )
