"""This feature's routers, for `portal.app`."""

from portal.sign_in import resume_routes, routes, welcome_routes

PAGES = (
    routes.router,
    welcome_routes.router,
)
UNGUARDED = (resume_routes.router,)
