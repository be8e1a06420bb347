"""This feature's routers, for `portal.app`."""

from portal.written_reports import routes

PAGES = (routes.router,)
