"""This feature's routers, for `portal.app`."""

from portal.submissions import flow, mending, results, uploads

PAGES = (
    results.router,
    uploads.router,
    mending.router,
    flow.router,
)
