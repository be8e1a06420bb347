"""Running one of our own programs in a jail."""

import pytest

from core.jobs.limits import Limits
from sandbox.errors import KilledError
from sandbox.jail.program import Program
from sandbox.jail.running import run_program


def test_a_killed_parser_or_checker_is_our_fault(local, tmp_path):
    program = Program("main.py", {"main.py": b"import os\nos.kill(os.getpid(), 9)"})
    with pytest.raises(KilledError):
        run_program(
            program,
            local.python("3.10"),
            Limits(),
            local.workspace,
            tmp_path / "out",
            is_student_code=False,
        )
