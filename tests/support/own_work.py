"""Makes graded work quickly, and reads the pages that list it."""

from datetime import timedelta

from core.db.base import now
from tests.support.factories import make_graded_run, make_submission
from tests.support.pages import soup
from tests.support.scripts import DISTINCT


def after(**span):
    """The moment that is this far ahead."""
    return now() + timedelta(**span)


def graded(database, item, login="student", failed=(), **columns):
    """Makes a submission that passed every dataset but those in `failed`."""
    columns.setdefault("scripts", DISTINCT)
    submission = make_submission(database, database.user_id(login), item, **columns)
    make_graded_run(database, submission, failed)
    return submission


def texts(page, selector):
    """The words of each element that the selector finds."""
    return [" ".join(each.get_text().split()) for each in soup(page).select(selector)]
