"""This feature's routers, for `portal.app`."""

from portal.admin import audit_routes, merge_routes, routes

PAGES = (
    routes.router,
    merge_routes.router,
    audit_routes.router,
)
