"""When a run takes over an earlier run's result."""

import re

from core.db.grading import ProblemVersion, Run
from core.results.report import Report
from tests.support.assignments import assign
from tests.support.problems import copy_scripts


def test_the_same_scripts_get_the_stored_result_only_where_nothing_differs(
    portal, instructor, student
):
    def repeats(visitor):
        submission = visitor.hand_in("copy", scripts)
        portal.work()
        return portal.run_of(submission).repeated_submission_id

    scripts = copy_scripts(reducer="print('header')")
    repeated = [repeats(student) for _ in range(3)]
    first, _, third = portal.submissions()
    assert repeated == [None, first.id, first.id]
    assert portal.run_of(third).codes == ["extra-output"]
    assert "the same scripts as" in student.get(third.url).text
    assert repeats(portal.visitor("classmate")) is None
    portal.republish("copy", {})
    assert repeats(student) is None
    assignment = assign(instructor)
    assert repeats(student) is None
    instructor.post(assignment.item.regrade_url, which="all")
    portal.work()
    (regraded,) = portal.all(Run, is_current=False)
    assert (regraded.verdict, regraded.repeated_submission_id) == ("wrong_answer", None)


def lower_time_limit(portal):
    toml = portal.services.blobs.read(portal.first(ProblemVersion).files["problem.toml"])
    portal.republish(
        "copy",
        {
            "problem.toml": re.sub(rb"(?s)\[limits\].*?(?=\[)", b"", toml)
            + b"\n[limits]\ncpu_seconds = 0.1\n"
        },
    )


def test_a_hidden_time_limit_runs_again_and_what_is_shown_does_not(portal, instructor, student):
    lower_time_limit(portal)
    assign(instructor)
    slow = "import sys\nfor row in sys.stdin:\n    while 'M' in row: pass\n    print(row, end='')"
    for _ in range(2):
        latest = student.hand_in("copy", copy_scripts(slow))
        portal.work()
    with portal.services.session() as db:
        first, second = (Report.model_validate_json(run.report) for run in db.query(Run))
    assert (second.verdict, portal.run_of(latest).repeated_submission_id) == ("time_limit", None)
    assert second.while_withheld() == first.while_withheld()


def test_a_time_limit_is_never_taken_over(portal, student):
    lower_time_limit(portal)
    for _ in range(2):
        latest = student.hand_in("copy", copy_scripts("while True: pass"))
        portal.work()
    assert (portal.run_of(latest).verdict, portal.run_of(latest).repeated_submission_id) == (
        "time_limit",
        None,
    )
