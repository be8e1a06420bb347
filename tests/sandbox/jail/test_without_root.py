"""Runs the containment suite as the user that the rest of the tests do not run as."""

from pathlib import Path

import pytest

from tests.support.slow import SLOW
from tests.support.without_root import pass_without_root


@pytest.mark.timeout(600)
def test_containment_holds_for_a_user_who_is_not_root(hadoop):
    suite = Path(__file__).with_name("test_containment.py")
    pass_without_root(suite, *([] if SLOW else ["-k", "not hadoop"]))
