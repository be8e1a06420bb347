"""This feature's routers, for `portal.app`."""

from portal.marking import comment_routes, feedback_routes, marker_routes, overview_routes

PAGES = (
    marker_routes.router,
    comment_routes.router,
    overview_routes.router,
    feedback_routes.router,
)
