"""This feature's routers, for `portal.app`."""

from fastapi import APIRouter

PAGES: tuple[APIRouter, ...] = ()
