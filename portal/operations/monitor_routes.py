"""What monitors ask for: the portal's health, and its metrics."""

from fastapi import APIRouter, Depends, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST

from portal.operations.dependencies import require_metrics_token
from portal.operations.health import health
from portal.operations.metrics import metrics_text
from portal.web.context import AppServices
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["health"])
def healthz(services: AppServices) -> JSONResponse:
    parts = health(services)
    return JSONResponse(parts, 200 if all(parts.values()) else 503)


@router.get(PATHS["metrics"], dependencies=[Depends(require_metrics_token)])
def metrics(services: AppServices) -> Response:
    return Response(metrics_text(services), media_type=CONTENT_TYPE_LATEST)
