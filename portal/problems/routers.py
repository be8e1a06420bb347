"""This feature's routers, for `portal.app`."""

from portal.problems import mistake_routes, routes

PAGES = (
    routes.router,
    mistake_routes.router,
)
