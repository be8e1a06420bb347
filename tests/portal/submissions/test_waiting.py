"""What a waiting page says, and how often it asks again."""

import re
from datetime import timedelta

from core.db.base import now
from core.db.floods import MOST_TRIES
from core.db.grading import Run
from core.db.work import Lane, WorkState
from tests.support.api import api_of
from tests.support.queueing import queue_run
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


def test_a_flood_is_promised_no_place_while_it_is_passed_over(portal):
    student = portal.visitor("student")
    first = student.hand_in("copy", RIGHT)
    for _ in range(MOST_TRIES):
        queue_run(portal, portal.user_id("student"), Lane.SAMPLE)
    assert "Place 1 in the queue" in student.get(first.url).text
    queue_run(portal, portal.user_id("classmate"), state=WorkState.RUNNING)
    page = student.get(first.url).text
    assert "Other students go first" in page
    assert "in the queue" not in page
    assert page.count("Your time of upload is what counts.") == 1
    told = api_of(portal, "student")[0].get(first.api_url).json()
    assert (told["gives_way"], told["wait_seconds"]) == (True, None)
