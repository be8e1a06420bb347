"""This feature's routers, for `portal.app`."""

from portal.teams import routes

PAGES = (routes.router,)
