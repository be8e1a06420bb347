"""The route of the page on which staff see a problem's common mistakes."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from portal.access.dependencies import OfferInPath, Staff
from portal.problems.mistakes import common_mistakes
from portal.web.context import Db
from portal.web.exceptions import NotFoundError
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["common_mistakes"])
def mistakes_page(
    request: Request,
    db: Db,
    seat: Staff,
    offer: OfferInPath,
    version: Annotated[int | None, Query(ge=1)] = None,
    mistake: str = "",
) -> Response:
    """Lists the mistakes on every version or on one, or everybody who made one `mistake`."""
    problem = offer.problem
    if version and version not in (each.number for each in problem.published):
        raise NotFoundError
    mistakes = common_mistakes(db, problem, version)
    return render(
        request,
        "problems/mistakes.html",
        seat=seat,
        problem=problem,
        version=version,
        mistakes=mistakes,
        chosen=mistakes.find(mistake),
    )
