"""How a similarity score is shown."""

import pytest

from core.results.similarity import percent


@pytest.mark.parametrize(("score", "shown"), [(0.29, "29%"), (0.57, "57%"), (0.499, "49%")])
def test_a_score_is_shown_rounded_down(score, shown):
    assert percent(score) == shown
