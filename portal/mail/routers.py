"""This feature's routers, for `portal.app`."""

from portal.mail import routes

PAGES = (routes.router,)
