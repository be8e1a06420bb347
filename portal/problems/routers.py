"""This feature's routers, for `portal.app`."""

from portal.problems import mistakes_routes, routes

PAGES = (routes.router, mistakes_routes.router)
