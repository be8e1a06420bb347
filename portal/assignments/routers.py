"""This feature's routers, for `portal.app`."""

from portal.assignments import delete_routes, edit_routes, routes

PAGES = (
    routes.router,
    edit_routes.router,
    delete_routes.router,
)
