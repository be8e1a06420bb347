"""This feature's routers, for `portal.app`."""

from portal.tryouts import routes

PAGES = (routes.router,)
