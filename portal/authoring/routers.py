"""This feature's routers, for `portal.app`."""

from portal.authoring import creating, files, release, rename_routes, settings

PAGES = (
    rename_routes.router,
    creating.router,
    files.router,
    release.router,
    settings.router,  # last, since its `/{section}` would take the others' paths
)
LARGE_UPLOADS = (creating.large_router, files.large_router, release.large_router)
