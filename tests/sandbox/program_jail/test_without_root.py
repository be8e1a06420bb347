"""Runs this folder's tests as the user that the rest of the tests do not run as."""

from pathlib import Path

from tests.support.slow import SLOW
from tests.support.without_root import pass_without_root

USUAL = "flood or growth or exited or scratch or refused"


def test_the_jail_holds_for_a_user_who_is_not_root():
    pass_without_root(Path(__file__).parent, "--ignore", __file__, *([] if SLOW else ["-k", USUAL]))
