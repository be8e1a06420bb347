"""Runs a program of the mrjob corpus as `-r hadoop` would, on stock Hadoop Streaming.

Each step's command line comes from mrjob's own Hadoop runner, and its tasks import the installed
mrjob, so nothing here is Mapgrade's. Nothing is jailed, so it is only for programs of our own.

`python -m tests.support.stock_mrjob [NAME...]` writes each program's rows to its `stock.txt`.
"""

import json
import os
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from core.settings import Settings
from sandbox.streaming.hadoop.install import find_hadoop
from tests.support.stock_hadoop import read_answer, run_in

CORPUS = Path(__file__).parents[1] / "corpus/mrjob"
PROGRAMS = tomllib.loads((CORPUS / "programs.toml").read_text())

# Runs a script with a Hadoop runner that prints each step's arguments, and sends nothing anywhere.
_PRINT_COMMANDS = """
import json, os, runpy, sys
from mrjob.hadoop import HadoopJobRunner
from mrjob.job import MRJob

class Printing(HadoopJobRunner):
    def get_hadoop_version(self):
        return "3.3.6"
    def _upload_args(self):
        return []
    def _step_input_uris(self, number):
        if number:
            return [f"step-{number - 1}"]
        return [self._input_manifest_path] if self._uses_input_manifest() else self._input_paths
    def _step_output_uri(self, number):
        return f"step-{number}"
    def run(self):
        self._upload_mgr = None
        self._create_setup_wrapper_scripts()
        self._create_input_manifest_if_needed()
        for name, path in self._working_dir_mgr.name_to_path("file").items():
            if not os.path.exists(name):
                os.symlink(os.path.abspath(path), name)
        steps = [self._hadoop_streaming_jar_args(n) for n in range(self._num_steps())]
        print("\\n" + json.dumps(steps), flush=True)
        os._exit(0)

MRJob._runner_class = lambda job: Printing
del sys.argv[0]
sys.path[0] = os.getcwd()
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def stock_rows(name, folder):
    """Runs a program in an empty folder, which is also its tasks' working folder."""
    program = _copied(name, folder)
    options = ["--no-conf", "--no-bootstrap-mrjob", "--python-bin", sys.executable]
    options += ["--local-tmp-dir", folder / "tmp", "--hadoop-bin", "hadoop"]
    command = [sys.executable, "-c", _PRINT_COMMANDS, *_command_line(program, folder), *options]
    steps = json.loads(_run(command, folder).splitlines()[-1])
    hadoop = find_hadoop(Settings().cache)
    java = [hadoop.java_home / "bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    java += ["-cp", os.pathsep.join(map(str, hadoop.jars))]
    java += ["org.apache.hadoop.streaming.HadoopStreaming"]
    for setting in (
        f"hadoop.tmp.dir={folder / 'tmp'}",
        f"mapreduce.jobtracker.staging.root.dir={folder / 'tmp/staging'}",
        "mapreduce.client.progressmonitor.pollinterval=20",
        "mapreduce.task.io.sort.mb=8",
    ):
        java += ["-D", setting]
    for arguments in steps:
        _run([*java, *arguments], folder)
    return read_answer(folder / f"step-{len(steps) - 1}")


def inline_rows(name, folder):
    """Runs a program on mrjob's inline runner. Raises `RuntimeError` if it fails."""
    program = _copied(name, folder)
    options = ["--no-conf", "--local-tmp-dir", folder / "tmp"]
    return _run([sys.executable, *_command_line(program, folder), *options], folder)


def _copied(name, folder):
    for source in (CORPUS / "data", CORPUS / name):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    return PROGRAMS[name]


def _command_line(program, folder):
    paths = [folder / name for name in program["inputs"]]
    files = [file for path in paths for file in (sorted(path.glob("*")) or [path])]
    return [folder / program["script"], *program.get("args", ()), *files]


def _run(command, folder):
    done = run_in(command, folder)
    if done.returncode:
        raise RuntimeError(done.stderr.decode()[-3000:])
    return done.stdout


if __name__ == "__main__":
    for each in sys.argv[1:] or PROGRAMS:
        with tempfile.TemporaryDirectory() as scratch:
            (CORPUS / each / "stock.txt").write_bytes(stock_rows(each, Path(scratch)))
