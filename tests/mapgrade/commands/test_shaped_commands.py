"""`check` and `run` on solutions that have another number of jobs than the problem's own."""

import subprocess

from tests.support.pipelines import CHAIN, COUNTS, counting_chain, counting_problem
from tests.support.problems import write_files
from tests.support.server import MAPGRADE

TWO_JOBS = "".join(f'[[stage]]\nmapper = "map{n}.py"\nreducer = "reduce{n}.py"\n' for n in (1, 2))
SHORTER = counting_chain((0, 1), counts_in=1)
LONGER = counting_chain((1, 2, 3), counts_in=3)


def mapgrade(command, folder, stages, scripts):
    counting_problem(folder / "problem", f"vary_schedules = false\n{stages}")
    write_files(folder / "solution", scripts)
    arguments = [MAPGRADE, command, "problem", "solution", "--engine", "local"]
    return subprocess.run(arguments, capture_output=True, text=True, cwd=folder)


def test_fixed_stages_name_the_scripts_that_were_not_run(tmp_path):
    shorter = mapgrade("check", tmp_path / "shorter", TWO_JOBS, SHORTER).stdout
    assert "This problem needs map2.py" in shorter
    assert "Not run: map0.py and reduce0.py" in shorter
    longer = mapgrade("check", tmp_path / "longer", TWO_JOBS, LONGER).stdout
    assert "Wrong answer" in longer
    assert "Not run: map3.py and reduce3.py" in longer


def test_a_chain_runs_every_job_and_warns_of_a_gap(tmp_path):
    done = mapgrade("run", tmp_path, CHAIN, counting_chain((0, 1, 3), counts_in=3))
    assert (done.returncode, done.stdout) == (0, COUNTS)
    assert done.stderr.startswith("map3.py: Job 3 reads the output of job 1")
