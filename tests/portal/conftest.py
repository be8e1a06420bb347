"""What holds for every test of the portal."""

import pytest

from tests.support.refusals import UNREAD


@pytest.fixture(autouse=True)
def every_error_answer_is_expected():
    """Fails a test that got an answer of 400 or more and never read its status."""
    UNREAD.clear()
    yield
    assert not UNREAD, f"The test did not read the status of these answers: {UNREAD}"
