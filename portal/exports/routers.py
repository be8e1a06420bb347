"""This feature's routers, for `portal.app`."""

from portal.exports import routes, script_routes

PAGES = (
    routes.router,
    script_routes.router,
)
