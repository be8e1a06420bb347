"""Packs all that a node needs into the job's jar, which YARN removes from it with the job."""

import zipfile
from pathlib import Path

from sandbox.hadoop.install import Hadoop
from sandbox.job import Job
from sandbox.job_folder import PACKAGE, JobFolder
from sandbox.self_test import PROBE_LIMITS, probe

UNPACKED = "mapgrade"
ENTRY = f"{UNPACKED}/start.py"
_ENTRY_CODE = """\
import os, sys
here = os.path.dirname(os.path.abspath(__file__))
sys.path.append(here)
from sandbox.yarn.node import run_task
os._exit(run_task(here, *sys.argv[1:]))
"""
# These need only the standard library.
_MODULES = (
    *("__init__.py", "errors.py", "interpreter.py", "jail.py", "bytecode.py"),
    *("jailed/*.py", "warden/*.py", "yarn/__init__.py", "yarn/node.py"),
)


def write_job_jar(job: Job, folder: JobFolder, hadoop: Hadoop) -> None:
    """Writes job.jar into the job's folder."""
    trial = folder.path / "probe"
    trial.mkdir()
    JobFolder(trial, {"program": probe(Path("/etc/passwd"))}, job.python, PROBE_LIMITS)
    with zipfile.ZipFile(folder.path / "job.jar", "w", strict_timestamps=False) as jar:
        jar.writestr(ENTRY, _ENTRY_CODE)
        jar.write(hadoop.jars[0], "lib/hadoop-streaming.jar")
        for file in hadoop.driver.glob("TaskReports*.class"):
            jar.write(file, file.name)
        for source, target, patterns in (
            (PACKAGE, "sandbox", _MODULES),
            (folder.path, "job", ("plan", "seccomp", "code/**/*")),
            (trial, "probe", ("plan", "seccomp", "code/**/*")),
        ):
            for file in (file for pattern in patterns for file in source.glob(pattern)):
                jar.write(file, f"{UNPACKED}/{target}/{file.relative_to(source)}")
