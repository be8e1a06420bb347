"""Runs Java's containment suite as the user that the rest of the tests do not run as."""

from pathlib import Path

import pytest

from core.settings import Settings
from sandbox.java.install import install_launcher
from sandbox.runtimes.java import require_java
from tests.support.slow import SLOW
from tests.support.without_root import pass_without_root


@pytest.mark.timeout(900)
def test_containment_holds_for_a_user_who_is_not_root():
    cache = Settings().cache
    install_launcher(require_java(cache), cache)  # that user cannot write to the cache
    suite = Path(__file__).with_name("test_containment.py")
    if SLOW:
        pass_without_root(suite)
    else:
        pass_without_root(
            f"{suite}::test_a_hostile_program_is_stopped[a thread flood]",
            f"{suite}::test_a_planted_file_and_listener_are_out_of_reach",
        )
