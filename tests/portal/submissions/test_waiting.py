"""How often a waiting page asks again."""

import re
from datetime import timedelta

from core.db.base import now
from core.db.grading import Run
from tests.support.scripts import RIGHT


def test_a_page_that_has_waited_long_asks_less_often_at_the_head_of_the_queue(portal):
    student = portal.visitor("student")
    submission = student.hand_in("copy", RIGHT)

    def poll_ms_after(wait):
        portal.change(Run, {"id": portal.run_of(submission).id}, created_at=now() - wait)
        return int(re.search(r"every (\d+)ms", student.get(submission.url).text)[1])

    assert poll_ms_after(timedelta(hours=-1)) == 400  # as after the clock is set back
    assert poll_ms_after(timedelta(seconds=15)) >= 3000
    assert poll_ms_after(timedelta(hours=1)) == 5000
