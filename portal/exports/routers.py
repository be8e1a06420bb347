"""This feature's routers, for `portal.app`."""

from portal.exports import routes

PAGES = (routes.router,)
