"""This feature's routers, for `portal.app`."""

from portal.problems import routes

PAGES = (routes.router,)
