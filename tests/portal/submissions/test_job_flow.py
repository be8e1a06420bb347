"""The data-flow page of a program whose framework cuts its jobs into stages."""

from core.db.grading import Run
from core.results.details import RunDetails
from tests.support.factories import make_graded_run, make_submission
from tests.support.spark_replies import looping_flow


def flow_page(portal, student, flow):
    submission = make_submission(portal, portal.user_id("student"))
    run = make_graded_run(portal, submission)
    details = portal.services.blobs.put(RunDetails(flow=flow).model_dump_json().encode())
    portal.change(Run, {"id": run.id}, details=details)
    page = student.get(f"/submissions/{submission.id}/flow?key=any&step=9-9")
    assert page.status_code == 200
    return page.text


def test_a_loop_is_shown_as_a_few_rows_that_link_to_their_lines(portal, student):
    page = flow_page(portal, student, looping_flow(rounds=100))
    assert page.count('<li class="flow">') == 6
    for words in ("Jobs 2 to 101", "100 stages", "90.0 kB to the shuffle", '#job.py-5"'):
        assert words in page
    assert "&lt;b&gt;all&lt;/b&gt;" in page
    assert "ran 102 jobs." in page


def test_a_program_that_ran_no_job_is_told_when_spark_runs_one(portal, student):
    flow = looping_flow(rounds=1).model_copy(update={"jobs": ()})
    assert "The program ran no job." in flow_page(portal, student, flow)
