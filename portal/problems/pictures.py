"""The addresses of a statement's pictures and handouts, for the filter `markdown`."""

from core.db.grading import CourseProblem
from core.storage.blobs import DamagedBlobError
from portal.access.offers import Offer
from portal.web.urls import url_for
from problems.pictures import ENDINGS, shown_files
from problems.problem import Problem

_ENDINGS = (*ENDINGS.values(), ".jpeg")


def published_pictures(offer: Offer, stored: Problem) -> dict[str, str]:
    """Gives the address of each file that a published statement shows, by its path."""
    try:
        return {path: offer.url("problem_picture", picture=path) for path in shown_files(stored)}
    except DamagedBlobError:  # the page must still take uploads
        return {}


def draft_pictures(problem: CourseProblem) -> dict[str, str]:
    """Gives the address of each picture of a draft, which a statement being typed may show."""
    paths = [path for path in problem.draft if path.lower().endswith(_ENDINGS)]
    shown = [path for path in paths if not path.startswith("solutions/")]
    return {path: url_for("draft_picture", problem, picture=path) for path in shown}
