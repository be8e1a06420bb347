"""Further forms of what the usual run covers, left out to keep that under 25 minutes."""

import os

import pytest

SLOW = os.environ.get("MAPGRADE_SLOW_TESTS") == "1"
slow = pytest.mark.skipif(not SLOW, reason="set MAPGRADE_SLOW_TESTS=1")
