"""Whether a submission made now would be graded."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from sqlalchemy.exc import SQLAlchemyError

from core.db.lanes import live_workers, slots_of
from core.db.work import Lane
from core.services import Services
from portal.web.context import AppServices
from portal.web.paths import PATHS

router = APIRouter()


def health(services: Services) -> dict[str, bool]:
    parts = {"queue": services.queue.length(Lane.SAMPLE) is not None}
    try:
        with services.session() as db:
            worker = {Lane.SAMPLE, Lane.LARGE} <= set(slots_of(live_workers(db, services.settings)))
    except SQLAlchemyError:
        return parts | {"database": False, "worker": False}
    return parts | {"database": True, "worker": worker}


@router.get(PATHS["health"])
def healthz(services: AppServices) -> JSONResponse:
    parts = health(services)
    return JSONResponse(parts, 200 if all(parts.values()) else 503)
