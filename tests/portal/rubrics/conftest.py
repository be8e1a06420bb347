"""An item with the usual rubric: Design of 5 with deductions, and Style of 3 with credits."""

import pytest

from tests.support.factories import make_assignment, make_item
from tests.support.rubrics import DUE, make_rubric


@pytest.fixture
def item(portal):
    """It is out of 10 automatic points, and loses 20% for each day after `DUE`."""
    return make_item(portal, make_assignment(portal, due_at=DUE, late_percent=20, team_size=2))


@pytest.fixture
def rubric(portal, item):
    return make_rubric(portal, item)
