"""Requests take turns at the database's connections."""

from concurrent.futures import ThreadPoolExecutor

from core.db.base import now
from core.db.connect import transaction
from core.db.grading import Submission
from portal.web.context import SESSIONS, _admission
from tests.support.scripts import RIGHT
from tests.support.waiting import wait_for


def test_a_burst_of_requests_does_not_starve_itself_of_connections(student):
    with ThreadPoolExecutor(100) as pool:
        assert set(pool.map(lambda _: student.get("/courses").status_code, range(200))) == {200}


def test_an_upload_is_timed_before_it_waits_for_the_database(portal, student):
    token = student.token()
    files = [("files", each) for each in RIGHT.items()]

    def upload(_):
        path = f"{portal.problem.url}/submit"
        return student.http.post(path, data={"csrf_token": token}, files=files).status_code

    gate = student.http.portal.call(_admission.get)
    with ThreadPoolExecutor(SESSIONS + 4) as pool, transaction(portal.services.database):
        replies = pool.map(upload, range(SESSIONS + 4))
        wait_for(lambda: gate.statistics().tasks_waiting == 4)
        freed = now()
    assert set(replies) == {200}
    with portal.services.session() as db:
        assert max(each.created_at for each in db.query(Submission)) < freed
