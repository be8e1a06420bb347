"""The demo has marking to look at, for staff and for its student."""

from sqlalchemy import delete

from core.db.people import Membership
from portal.demo.seed import seed_demo
from tests.support.factories import make_graded_run
from tests.support.marking import texts


def test_the_demo_is_partly_marked_with_feedback_and_a_request(portal):
    portal.execute(delete(Membership))  # or the instructor's course would be taken for the demo
    passwords = seed_demo(portal.services)
    student, instructor = (
        portal.visitor().sign_in(email, passwords[email]) for email in list(passwords)[:2]
    )
    item = portal.assignment(title="Warm-up").item
    for submission in portal.submissions(item_id=item.id):
        make_graded_run(portal, submission)
    address = f"{item.assignment.url}/items/{item.id}"
    overview = instructor.get(f"{address}/marking")
    assert "1 half marked" in texts(overview, ".chips a")
    assert "8 not marked yet" in texts(overview, ".chips a")
    assert texts(overview, ".request-row a") == ["Anika Example"]
    assert len(texts(student.get(f"{address}/feedback"), ".marker-comment")) == 2
