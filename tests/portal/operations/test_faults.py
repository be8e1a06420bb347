"""The admin's list of faults: where each leads, and what clearing one does."""

from core.db.grading import Diagnosis, ProblemVersion
from core.db.similarity import SimilarityReport
from core.db.tables import WORK_TABLES
from core.db.tryouts import Tryout
from tests.support.factories import make_assignment, make_item, make_submission
from tests.support.pages import heading, said, soup

QUEUES = "/admin/queues"
GIVEN_UP = {"state": "failed", "faults": 8, "error": "Traceback\nOSError: disk"}


def listed(admin, query=""):
    return [link["href"] for link in soup(admin.get(QUEUES + query)).select(".fault a")]


def failed_submission(portal):
    submission = make_submission(portal, portal.user_id("student"))
    portal.give_up(submission)
    return submission


def test_a_fault_of_every_sort_links_to_its_work(portal):
    item = make_item(portal, make_assignment(portal))
    submission = failed_submission(portal)
    run = portal.run_of(submission)
    portal.add(
        Diagnosis(run_id=run.id, **GIVEN_UP),
        Tryout(submission_id=submission.id, version_id=run.version_id, **GIVEN_UP),
        SimilarityReport(item_id=item.id, **GIVEN_UP),
    )
    portal.change(ProblemVersion, **GIVEN_UP)
    admin = portal.visitor("admin")
    links = listed(admin)
    assert len(links) == len(WORK_TABLES) - 1  # mail has a page of its own
    assert set(links) == {submission.url, item.similarity_url, portal.problem.editor_url}
    assert {admin.get(link).status_code for link in set(links)} == {200}


def test_a_cleared_fault_leaves_the_list_and_its_student_can_still_retry(either_portal):
    portal = either_portal
    first, second = failed_submission(portal), failed_submission(portal)
    admin = portal.visitor("admin")
    answer = admin.post(f"{QUEUES}/clear", only=f"grade {portal.run_of(first).id}")
    assert said(answer, "status") == "Cleared 1 system error from the list."
    assert (listed(admin), listed(admin, "?show=cleared")) == ([second.url], [first.url])

    assert "Retried 1 task" in said(admin.post(f"{QUEUES}/retry"), "status")
    student = portal.visitor("student")
    assert heading(student.get(first.url)) == "System error"
    student.post(f"{first.url}/retry")
    assert portal.run_of(first).state == "queued"
    assert listed(admin, "?show=cleared") == []


def test_cleared_work_that_fails_again_is_listed_again(portal):
    submission = failed_submission(portal)
    admin = portal.visitor("admin")
    for _ in range(2):
        admin.post(f"{QUEUES}/clear")
        assert listed(admin) == []
        admin.post(f"{QUEUES}/retry", only=f"grade {portal.run_of(submission).id}")
        portal.give_up(submission)
        assert listed(admin) == [submission.url]


def test_work_that_will_be_tried_again_cannot_be_cleared(portal):
    submission = make_submission(portal, portal.user_id("student"))
    portal.claim(submission).fault("disk")
    admin = portal.visitor("admin")
    assert "Cleared 0" in said(admin.post(f"{QUEUES}/clear"), "status")
    assert listed(admin) == [submission.url]
