"""The path for copying a course into a new term."""

from portal.web.paths.prefixes import COURSE

PATHS = {"copy_course": COURSE + "/copy"}
