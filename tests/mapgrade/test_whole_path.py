"""One short pass through everything, which `scripts/test` repeats on other Pythons."""

import os

from mapgrade.host import redis_server
from tests.support.portal import seed_data
from tests.support.problems import bundled, copy_problem, copy_scripts, grade_with
from tests.support.server import serving


def test_a_bundled_problem_is_graded(engine):
    problem = bundled("strike-rate").with_only(["sample"])
    assert grade_with(problem, problem.reference, engine).verdict == "accepted"


def test_a_server_grades_in_an_environment_meant_for_other_programs(tmp_path):
    redis = tmp_path / "redis-server"  # it minds the locale, as Redis does from 7.2 on
    redis.write_text(
        f'#!/bin/sh\n[ "${{LC_ALL:-$LANG}}" != xx_XX ] && exec {redis_server()} "$@"\n'
    )
    redis.chmod(0o755)
    variables = {
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "LC_ALL": "xx_XX",
        "CELERY_BROKER_URL": "memory://",
        "MAPGRADE_ENGINE": "local",
        "MAPGRADE_SLOTS": "1",
    }
    seed_data(tmp_path, copy=copy_problem(tmp_path / "copy"))
    with serving(tmp_path, **variables) as server:
        with server.client("student") as student:
            for mapper, verdict in (("", "Accepted"), ("1 / 0", "Runtime error")):
                assert student.verdict(student.submit("copy", copy_scripts(mapper))) == verdict
        with server.client("admin") as admin:
            for path in ("/healthz", "/admin/queues", "/api/v1/openapi.json"):
                assert admin.get(path).status_code == 200, path
    assert server.process.returncode == 0
    assert "Traceback" not in server.log.read_text()
