"""Times one mrjob job on large data: on mrjob's own local runner, and on our local engine."""

import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.common import at_most, median_costs, run_parts
from core.settings import Settings
from problems.loader import LIBRARY, load_folder
from sandbox.runtimes.python import own_interpreter
from sandbox.streaming.local.engine import LocalEngine
from worker.grading.datasets import DatasetMaker
from worker.grading.execution import Execution
from worker.kinds.mrjob.launch import launch_of
from worker.kinds.mrjob.runner import MrjobRunner

ROUNDS = 3


def large() -> bool:
    """Each runs on this Python, reads the job's steps, runs it, and must give the right rows."""
    problem = load_folder(LIBRARY / "mrjob-station-gaps").with_only(["large"])
    problem = problem.with_settings(python=own_interpreter().minor_version)
    (dataset,) = problem.manifest.dataset
    with closing(LocalEngine()) as engine, tempfile.TemporaryDirectory() as scratch:
        runner = MrjobRunner(engine)
        data = DatasetMaker(problem, runner, Settings().dataset_cache)(dataset)
        expected = sorted(data.expected.read_bytes().splitlines())

        def execution() -> Execution:
            return Execution(
                problem, runner.build(problem, problem.reference), dataset, data.inputs
            )

        def ours() -> None:
            with engine.workspace.folder() as folder:
                output = runner.run(execution(), folder).output
                assert output is not None
                assert sorted(output.read_bytes().splitlines()) == expected

        script = Path(scratch, "job.py")
        script.write_bytes(problem.reference["silences.py"])
        *options, _ = launch_of(execution()).args
        command = [sys.executable, str(script), "-r", "local", "--no-conf", "--quiet", *options]
        command += ["--no-bootstrap-mrjob", "--python-bin", sys.executable]
        command.append(str(data.inputs["input"].files[0].path))

        def theirs() -> None:
            assert sorted(subprocess.check_output(command).splitlines()) == expected

        costs = median_costs({"mrjob": theirs, "ours": ours}, ROUNDS)
    print(f"\n{'':<10}{'wall s':>8}{'CPU s':>8}")
    for contender, cost in costs.items():
        print(f"{contender:<10}{cost.wall:>8.3f}{cost.cpu:>8.2f}")
    return at_most("ours / mrjob's local runner", costs["ours"].wall / costs["mrjob"].wall, 0.6)


if __name__ == "__main__":
    if sys.version_info >= (3, 12):
        sys.exit("Plain mrjob needs Python 3.11 or older, which still has distutils.")
    sys.exit(not run_parts(large))
