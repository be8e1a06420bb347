"""This feature's routers, for `portal.app`."""

from portal.courses import routes

PAGES = (routes.router,)
