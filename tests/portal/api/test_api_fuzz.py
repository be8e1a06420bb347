"""Generated requests get no server error from the API, and answers that fit its schema."""

import subprocess
import sys
from pathlib import Path

from tests.support.rig import problem_in, running

CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"
# Or nearly every upload would end at "no such problem".
CONFIGURATION = """
[[operations]]
include-method = "POST"
parameters = { problem_id = 1 }
"""


def test_schemathesis_finds_no_server_error(tmp_path):
    problem = problem_in(tmp_path)
    with running(tmp_path, problem, 1, engine="local", slots="1") as rig:
        rig.submit(1, problem.reference)
        (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{rig.url}/api/v1/openapi.json",
        ]
        command += ["--header", "Authorization: Bearer 1", "--checks", CHECKS, "--seed", "1"]
        command += ["--max-examples", "40", "--phases", "coverage,fuzzing"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "Tested: 4" in done.stdout
