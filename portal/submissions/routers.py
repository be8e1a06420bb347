"""This feature's routers, for `portal.app`."""

from portal.submissions import result_routes, upload_routes

PAGES = (result_routes.router, upload_routes.router)
