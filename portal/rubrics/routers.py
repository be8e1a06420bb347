"""This feature's routers, for `portal.app`."""

from portal.rubrics import routes

PAGES = (routes.router,)
