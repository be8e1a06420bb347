"""Packs all that a node needs into the job's jar, which YARN removes from it with the job."""

import zipfile
from pathlib import Path

from sandbox.jail.self_test import PROBE_LIMITS, probe
from sandbox.jail.source import PACKAGE, required_files
from sandbox.jail.warden_folder import WardenFolder
from sandbox.streaming.hadoop.install import Hadoop
from sandbox.streaming.job import Job
from sandbox.streaming.job_folder import JobFolder

UNPACKED = "mapgrade"
ENTRY = f"{UNPACKED}/start.py"
_ENTRY_CODE = """\
import os, sys
here = os.path.dirname(os.path.abspath(__file__))
sys.path.append(here)
from sandbox.streaming.yarn.node import run_task
os._exit(run_task(here, *sys.argv[1:]))
"""
# The part of this package that a node runs. It needs only the standard library.
_MODULES = (
    "__init__.py",
    "errors.py",
    "jail/__init__.py",
    "jail/bytecode.py",
    "jail/command.py",
    "jail/inside/*.py",
    "jail/packages.py",
    "runtimes/__init__.py",
    "runtimes/packages/__init__.py",
    "runtimes/packages/package.py",
    "runtimes/python.py",
    "streaming/__init__.py",
    "streaming/yarn/__init__.py",
    "streaming/yarn/node.py",
    "warden/*.py",
)
# What a node takes from a wardens' folder. It compiles the launcher for its own Python.
_FOLDER_FILES = ("plan", "seccomp", "code/**/*")


def write_job_jar(job: Job, folder: JobFolder, hadoop: Hadoop) -> None:
    """Writes job.jar into the job's folder."""
    probe_folder = folder.path / "probe"
    probe_folder.mkdir()
    WardenFolder(probe_folder, {"program": probe(Path("/etc/passwd"))}, job.python, PROBE_LIMITS)
    with zipfile.ZipFile(folder.path / "job.jar", "w", strict_timestamps=False) as jar:
        jar.writestr(ENTRY, _ENTRY_CODE)
        jar.write(hadoop.jars[0], "lib/hadoop-streaming.jar")
        for file in required_files(hadoop.driver, "TaskReports*.class"):
            jar.write(file, file.name)
        for source, target, patterns in (
            (PACKAGE, "sandbox", _MODULES),
            (folder.path, "job", _FOLDER_FILES),
            (probe_folder, "probe", _FOLDER_FILES),
        ):
            for file in required_files(source, *patterns):
                jar.write(file, f"{UNPACKED}/{target}/{file.relative_to(source)}")
        for package in job.packages:
            for file in package.folder.rglob("*"):
                within = file.relative_to(package.folder)
                jar.write(file, f"{UNPACKED}/job/packages/{package.name}/{within}")
