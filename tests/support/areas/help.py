"""Who may read the manual."""

from tests.support.access import ANYONE

WHO_MAY = [(ANYONE, "GET", "/help", ". /{page} /{figure}.png")]
FORMS = []


def prepare_access(portal, visitors):
    return {"page": "students", "figure": "report"}
