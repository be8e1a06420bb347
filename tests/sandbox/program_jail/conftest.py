"""The sandbox that the tests of the jail for whole programs share."""

from contextlib import closing

import pytest

from sandbox.sandbox import Sandbox


@pytest.fixture(scope="session")
def sandbox(tmp_path_factory):
    with closing(Sandbox(tmp_path_factory.mktemp("scratch") / "a, b:c [d]* $e")) as opened:
        yield opened
