"""This feature's routers, for `portal.app`."""

from portal.operations import blobs, health, metrics, routes

PAGES = (routes.router,)
UNGUARDED = (health.router, metrics.router, blobs.router)
