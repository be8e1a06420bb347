"""This feature's routers, for `portal.app`."""

from portal.operations import blob_routes, monitor_routes, routes

PAGES = (routes.router,)
UNGUARDED = (monitor_routes.router, blob_routes.router)
