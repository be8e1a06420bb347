"""Ways to run the reference solution of `strike-rate`. Each checks its own answer."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from problems.dataset import Dataset
from problems.problem import REFERENCE, Problem
from sandbox.runtimes.python import find_interpreter
from sandbox.streaming.engine import Engine
from sandbox.streaming.hadoop.install import Hadoop
from worker.grading.compare.diff import compare
from worker.grading.datasets import DatasetFiles
from worker.grading.execution import Execution
from worker.kinds.streaming.runner import StreamingRunner

# Nothing is inherited: PYTHONUNBUFFERED, for one, would slow the scripts that run unjailed.
ENVIRONMENT = {"PATH": os.defpath, "LANG": "C.UTF-8"}


class Contenders:
    def __init__(self, problem: Problem, dataset: Dataset, files: DatasetFiles) -> None:
        self.problem, self.dataset, self.files = problem, dataset, files
        self.input = str(files.inputs["input"].files[0].path)
        self.python = python = str(find_interpreter(problem.manifest.python).executable)
        self.mapper, self.reducer = (
            shlex.join([python, str(problem.files[f"{REFERENCE}/{role}"])])
            for role in problem.manifest.upload_rules.roles
        )

    def bare_pipe(self) -> None:
        pipe = f"cat {shlex.quote(self.input)} | {self.mapper} | sort | {self.reducer} > output"
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["sh", "-c", pipe], cwd=folder, env=ENVIRONMENT, check=True)
            self._check(Path(folder, "output"))

    def stock_hadoop(self, hadoop: Hadoop) -> None:
        """A new JVM with every setting at its default, as `hadoop jar` starts it."""
        java = [str(hadoop.java_home / "bin/java"), "-cp", os.pathsep.join(map(str, hadoop.jars))]
        job = ["-input", self.input, "-output", "output"]
        job += ["-mapper", self.mapper, "-reducer", self.reducer]
        with tempfile.TemporaryDirectory() as folder:
            own_files = ["-D", f"hadoop.tmp.dir={folder}/tmp"]
            own_files += ["-D", f"mapreduce.jobtracker.staging.root.dir={folder}/staging"]
            command = [*java, "org.apache.hadoop.streaming.HadoopStreaming", *own_files, *job]
            subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)
            self._check(Path(folder, "output/part-00000"))

    def madoop(self, program: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command = [str(program), "-input", self.input, "-output", "output"]
            for option, role in (("-mapper", "mapper.py"), ("-reducer", "reducer.py")):
                script = Path(folder, role)  # it takes only an executable
                script.write_bytes(f"#!{self.python}\n".encode() + self.problem.reference[role])
                script.chmod(0o700)
                command += [option, str(script)]
            command += ["-numReduceTasks", "1"]
            subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)
            self._check(Path(folder, "output/part-00000"))

    def jailed(self, engine: Engine) -> None:
        runner = StreamingRunner(engine)
        built = runner.build(self.problem, self.problem.reference)
        execution = Execution(self.problem, built, self.dataset, self.files.inputs)
        with engine.workspace.folder() as folder:
            outcome = runner.run(execution, folder)
            assert outcome.output, outcome.result
            self._check(outcome.output)

    def _check(self, output: Path) -> None:
        diff = compare(self.files.expected, output, self.problem.manifest.compare, output.parent)
        assert not diff.differences, diff
