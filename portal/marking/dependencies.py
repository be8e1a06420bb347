"""What several routes of marking take."""

from typing import Annotated

from fastapi import Depends, Header

from core.course.rubrics import rubric_of
from core.db.assignments import Item
from portal.access.dependencies import ItemInPath, Staff
from portal.marking.filtering import PaperFilter
from portal.web.context import Db
from portal.web.exceptions import RefusedError


def _item_to_mark(db: Db, _: Staff, item: ItemInPath) -> Item:
    if not (item.problem.published and rubric_of(db, item)):
        raise RefusedError(f"{item.label} has no rubric, so there is nothing to mark by hand.", 404)
    return item


ItemToMark = Annotated[Item, Depends(_item_to_mark)]
AskedPapers = Annotated[PaperFilter, Depends()]


async def _is_from_script(x_requested_with: Annotated[str, Header()] = "") -> bool:
    return x_requested_with == "outbox"


FromScript = Annotated[bool, Depends(_is_from_script)]
"""The marker's page sent the form by itself, and wants only the parts that have changed."""
