"""Which exit with 1 is taken for a success."""

import pytest

from tests.support.java_programs import Compiled, program
from worker.kinds.java.exit_slip import has_the_slip


@pytest.mark.parametrize(
    ("source", "is_the_slip"),
    [
        (b"System.exit(job.waitForCompletion(true) ? 1 : 0);", True),
        (b"return (job.waitForCompletion(false))?1:0;", True),
        (b"boolean ok = job.waitForCompletion(true); return ok ? 1 : 0;", True),
        (b"System.exit(job.waitForCompletion(true) ? 0 : 1);", False),
        (b"System.exit(!job.waitForCompletion(true) ? 1 : 0);", False),
        (b"boolean ok = job.waitForCompletion(true); return !ok ? 1 : 0;", False),
        (b"boolean ok = job.waitForCompletion(true); return isLarger ? 1 : 0;", False),
    ],
)
def test_only_a_job_s_success_turned_into_1_is_the_slip(source, is_the_slip):
    assert has_the_slip(source) is is_the_slip


def test_an_exit_with_1_on_purpose_fails_a_program_that_also_has_the_slip(tmp_path, local):
    end = "int code = job.waitForCompletion(true) ? 1 : 0;\nSystem.exit(1);"
    stop = Compiled(tmp_path, local, program(end=end)).run().result
    assert "exit code 1" in stop.failure.message
