"""This feature's routers, for `portal.app`."""

from portal.authoring import draft_routes, problem_routes, release_routes

PAGES = (
    problem_routes.router,
    release_routes.router,
    draft_routes.router,  # last, since its `/{section}` would take the others' paths
)
LARGE_UPLOADS = (
    problem_routes.large_router,
    release_routes.large_router,
    draft_routes.large_router,
)
