"""This feature's routers, for `portal.app`."""

from portal.accounts import routes

PAGES = (routes.router,)
