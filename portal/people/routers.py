"""This feature's routers, for `portal.app`."""

from portal.people import roster_routes, routes

PAGES = (
    routes.router,
    roster_routes.router,
)
