"""This feature's routers, for `portal.app`."""

from portal.help import routes

PAGES = (routes.router,)
