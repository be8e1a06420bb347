"""This feature's routers, for `portal.app`."""

from portal.course_copy import routes

PAGES = (routes.router,)
