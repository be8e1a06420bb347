"""This feature's routers, for `portal.app`."""

from portal.assignments import routes

PAGES = (routes.router,)
