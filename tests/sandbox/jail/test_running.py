"""Running one of our own programs in a jail."""

import pytest

from core.jobs.limits import Limits
from sandbox.errors import KilledError
from sandbox.jail.program import Ending, Program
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


@pytest.mark.parametrize("sizes", [(), (1 << 16,), (1 << 16, 1), (1, 1 << 16, 0, 1 << 20)])
def test_an_input_arrives_whole_whether_or_not_it_fits_the_pipe(local, tmp_path, sizes):
    blocks = [(b"%d\n" % number * size)[:size] for number, size in enumerate(sizes)]
    code = b"import sys\nsys.stdout.write(sys.stdin.read())"
    program = Program("main.py", {"main.py": code}, is_public=True)
    python, output = local.python("3.10"), tmp_path / "out"
    run = run_program(
        program, python, Limits(), local.workspace, output, blocks, is_student_code=True
    )
    assert (run.ending, output.read_bytes()) == (Ending.OK, b"".join(blocks))


def test_time_on_a_core_or_waiting_for_one_is_not_held_against_the_limit_by_the_clock(
    local, tmp_path
):
    program = Program("main.py", {"main.py": b"import time\nwhile time.process_time() < 0.8: pass"})
    python, output = local.python("3.10"), tmp_path / "out"
    run = run_program(program, python, Limits(), local.workspace, output, is_student_code=True)
    assert run.ending is Ending.OK
    assert run.wall_seconds < run.cpu_seconds
