"""This feature's routers, for `portal.app`."""

from portal.marks import gradebook_routes, regrade_routes, student_routes

PAGES = (
    gradebook_routes.router,
    student_routes.router,
    regrade_routes.router,
)
