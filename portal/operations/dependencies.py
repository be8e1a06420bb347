"""Admits a machine by a shared secret."""

import hmac

from fastapi import HTTPException, Request

from portal.web.context import AppServices
from portal.web.exceptions import NotFoundError


async def require_worker_secret(request: Request, services: AppServices) -> None:
    """Admits a worker on another machine."""
    _require_secret(request, services.settings.worker_secret)


async def require_metrics_token(request: Request, services: AppServices) -> None:
    """Admits a monitor. If no token is set, there is no such page."""
    if services.settings.metrics_token is None:
        raise NotFoundError
    _require_secret(request, services.settings.metrics_token)


def _require_secret(request: Request, secret: str | None) -> None:
    given = request.headers.get("authorization", "").encode()
    if not secret or not hmac.compare_digest(given, f"Bearer {secret}".encode()):
        advice = "The secret is missing or wrong. Send it as a bearer token."
        raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})
