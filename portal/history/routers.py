"""This feature's routers, for `portal.app`."""

from portal.history import routes

PAGES = (routes.router,)
