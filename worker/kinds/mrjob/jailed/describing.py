"""Says what job a script launches: its steps, settings, arguments and files.

Each change is printed at once, as a whole description, since the script may stop at any time.
"""

from __future__ import annotations

import json
import os
import sys
from argparse import ArgumentParser
from typing import Any, NoReturn

import mrjob.job
from mrjob.compat import translate_jobconf, translate_jobconf_for_all_versions
from mrjob.conf import combine_jobconfs
from mrjob.setup import parse_legacy_hash_path

from .contract import DESCRIPTION_PREFIX, REFUSED_ARGUMENTS
from .crashes import has_crashed
from .unused import unused_methods

# What mrjob's runners add for `SORT_VALUES`. Importing them for it would double this run's time.
_SORT_VALUES = {
    "mapreduce.partition.keypartitioner.options": "-k1,1",
    "stream.num.map.output.key.fields": 2,
}
_KEY_FIELD_PARTITIONER = "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner"
_HADOOP_VERSION = "3"
_PHASES = ("mapper", "combiner", "reducer")


class Describer:
    """Keeps what is known of a script's job, and prints it to a descriptor."""

    def __init__(self, output: int) -> None:
        self._output = output
        self._known: dict[str, object] = {}
        mrjob.job.ArgumentParser = _Parser
        self.tell()

    def tell(self, **facts: object) -> None:
        self._known.update(facts)
        with open(self._output, "w", closefd=False) as output:
            output.write(f"\n{DESCRIPTION_PREFIX}{json.dumps(self._known, default=str)}\n")

    def runner_for(self, job: Any) -> _Runner:
        return _Runner(self, job)

    def launch(self, job: Any) -> None:
        """Describes the first job that is launched, and ends the script at a second."""
        if "job" in self._known:
            self.tell(launches_again=True)
            os._exit(0)
        if has_crashed(lambda: self.tell(job=_described(job))):
            sys.stderr.flush()
            os._exit(1)


class _Parser(ArgumentParser):
    """Makes its complaint the reason why the script stopped, in place of a page of usage."""

    def error(self, message: str) -> NoReturn:
        start, found, words = message.partition("unrecognized arguments: ")
        # After an unknown option, argparse lists the inputs too.
        if options := [word for word in words.split() if word.startswith("-")]:
            message = start + found + " ".join(options)
        sys.exit(
            f"{REFUSED_ARGUMENTS} ({message}). In `configure_args`, declare the options that the "
            "problem passes, with `add_passthru_arg` or `add_file_arg`, and require no others."
        )


class _Runner:
    """Stands in for mrjob's runners. It runs nothing, so it has no output and no counters."""

    def __init__(self, describer: Describer, job: Any) -> None:
        self._describer = describer
        self._job = job

    def __enter__(self) -> _Runner:
        return self

    def __exit__(self, *_: object) -> None:
        return

    def run(self) -> None:
        self._describer.launch(self._job)

    def cat_output(self) -> list[bytes]:
        self._describer.tell(reads_output=True)
        return []

    stream_output = cat_output

    def counters(self) -> list[dict[str, object]]:
        return [{} for _ in self._job.steps()]


def _described(job: Any) -> dict[str, object]:
    given = job._non_option_kwargs()
    own = job._job_kwargs()
    for_sorting = _SORT_VALUES if own["sort_values"] else {}
    steps = job.steps()
    if not isinstance(steps, (list, tuple)) or not all(hasattr(s, "description") for s in steps):
        steps = []
    files = [word for word in given["extra_args"] if isinstance(word, dict)]
    files += [parse_legacy_hash_path("file", path) for path in own["upload_files"]]
    files += [parse_legacy_hash_path("dir", path) for path in own["upload_dirs"]]
    links = {_name_of(each): _found(each["path"]) for each in files}
    partitioner = own["partitioner"] or (_KEY_FIELD_PARTITIONER if for_sorting else None)
    return {
        "steps": [
            _step(step.description(number), for_sorting, own["jobconf"])
            for number, step in enumerate(steps)
        ],
        "partitioner": partitioner,
        "input_format": given["hadoop_input_format"],
        "output_format": given["hadoop_output_format"],
        "inputs": given["input_paths"],
        "args": [_name_of(w) if isinstance(w, dict) else w for w in given["extra_args"]],
        "variables": job.options.cmdenv or {},
        "links": {name: path for name, path in links.items() if path},
        "missing_files": [name for name, path in links.items() if not path],
        "needs": _needs(job, own),
        "unused_methods": unused_methods(steps),
    }


def _needs(job: Any, own: dict[str, Any]) -> list[str]:
    """Names the settings in use that only a real cluster, or a shell, could act on."""
    settings = {
        "ARCHIVES": own["upload_archives"],
        "LIBJARS": own["libjars"],
        "--setup": job.options.setup,
        "--hadoop-args": job.options.hadoop_extra_args,
    }
    return [name for name, value in settings.items() if value]


def _step(step: dict[str, Any], *shared_settings: dict[str, object]) -> dict[str, object]:
    jobconf = combine_jobconfs(*shared_settings, step.get("jobconf"))
    # Hadoop is given them in this order, and of two names for one setting the later holds.
    names = sorted(jobconf)
    phases = {phase: step[phase] for phase in _PHASES if phase in step}
    commands = [f"{phase}_cmd" for phase in phases if "command" in phases[phase]]
    commands += [f"{phase}_pre_filter" for phase in phases if "pre_filter" in phases[phase]]
    return {
        "type": step["type"],
        "phases": list(phases),
        "commands": commands,
        "is_raw": bool(step.get("input_manifest")),
        "jobconf": {translate_jobconf(name, _HADOOP_VERSION): jobconf[name] for name in names},
        "aliases": {
            alias: translate_jobconf(name, _HADOOP_VERSION)
            for name in names
            for alias in translate_jobconf_for_all_versions(name)
        },
    }


def _name_of(file: dict[str, Any]) -> str:
    """Gives the name that an uploaded file has in a task's working folder."""
    return str(file["name"] or os.path.basename(os.path.normpath(file["path"])))


def _found(path: str) -> str | None:
    """Finds a file by its path or, as its author's folders are not here, by its name."""
    places = (path, os.path.basename(os.path.normpath(path)))
    return next(filter(os.path.exists, places), None)
