"""This feature's routers, for `portal.app`."""

from portal.similarity import archive_routes, pair_routes, penalty_routes, report_routes

PAGES = (
    report_routes.router,
    archive_routes.router,
    pair_routes.router,
    penalty_routes.router,
)
