"""Runs one task of a job in place of its launch, and ends the script there."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress

from mrjob.job import MRJob

from .contract import RAW_FOLDER, SETTINGS_FILE
from .crashes import has_crashed
from .phases import run_phase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class Task:
    """One phase of one step. Making it sets the task's variables and names its files."""

    def __init__(self, name: str, output: int) -> None:
        number, self._phase = name.split(":")
        self._number = int(number)
        self._output = output
        with open(SETTINGS_FILE, "rb") as file:
            settings = json.load(file)
        self._args = [f"--step-num={number}", f"--{self._phase}", *settings["args"]]
        self._is_raw = settings["is_raw"] and self._phase == "mapper"
        self._experiment = None
        if settings["experiment"]:
            from .experiments import Experiment

            self._experiment = Experiment(settings["experiment"])
        # Those that Hadoop works out for a task, such as its number of mappers, stand.
        for variable, value in settings["jobconf"].items():
            os.environ.setdefault(variable, value)
        os.environ.update(settings["variables"])
        for link, path in settings["links"].items():
            if not os.path.lexists(link):
                os.symlink(path, link)

    def run(self, job_class: Any, takes_args: bool) -> NoReturn:
        """Runs the task and exits, so that no `except` or `finally` around the launch has a say."""
        crashed = has_crashed(lambda: self._execute(job_class, takes_args))
        if self._experiment:
            self._experiment.finish()
        _flush()
        os._exit(1 if crashed else 0)

    def _execute(self, job_class: Any, takes_args: bool) -> None:
        if self._is_raw:
            if os.environ["mapreduce_map_input_start"] != "0":  # noqa: SIM112
                return  # a file beyond one block has several splits, and the first reads it all
            self._args += _raw_input()
        sys.argv[1:] = self._args
        setattr(MRJob, f"run_{self._phase}", lambda job, step_num=0: self._run_phase(job))
        job = job_class(args=self._args) if takes_args else job_class()
        job.execute()

    def _run_phase(self, job: Any) -> None:
        _flush()
        if not _writes_to_stdout(sys.stdout):  # a script may send its job's output to a file
            sys.stdout = sys.__stdout__
        os.dup2(self._output, 1)
        try:
            around = self._experiment.start(job) if self._experiment else _unchanged
            run_phase(job, self._number, self._phase, around)
        finally:
            _flush()
            os.dup2(2, 1)


def _raw_input() -> list[str]:
    """Gives the arguments of `mapper_raw`: the path of its file, unpacked, and its address."""
    address = os.environ["mapreduce_map_input_file"]  # noqa: SIM112
    name = address.rpartition("/")[2]
    path = os.path.abspath(f"{RAW_FOLDER}/{name}")
    if name.endswith(".gz"):
        import gzip
        import shutil

        with gzip.open(path) as packed, open(path[: -len(".gz")], "wb") as plain:
            shutil.copyfileobj(packed, plain)
        path = plain.name
    return [path, address]


def _unchanged(method: object) -> object:
    return method


def _writes_to_stdout(stream: Any) -> bool:
    try:
        return bool(stream.fileno() == 1)
    except (AttributeError, OSError, ValueError):
        return False


def _flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        with suppress(AttributeError, ValueError):  # the script has closed or replaced it
            stream.flush()  # type: ignore[union-attr]
