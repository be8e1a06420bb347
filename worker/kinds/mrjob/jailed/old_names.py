"""Gives back the names that mrjob dropped in 0.5 and 0.6, which course notes still teach."""

from __future__ import annotations

from mrjob import compat
from mrjob.job import MRJob
from mrjob.step import MRStep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OPTPARSE_TYPES = {"int": int, "long": int, "float": float, "str": str, "string": str}
_configure_args = MRJob.configure_args
_load_args = MRJob.load_args


def restore_old_names() -> None:
    """Adds each old name in terms of the one that replaced it."""
    compat.get_jobconf_value = compat.jobconf_from_env
    MRJob.mr = staticmethod(_step)
    MRJob.configure_args = _configure_by_either_name
    MRJob.configure_options = lambda job: None
    MRJob.load_args = _load_by_either_name
    MRJob.load_options = lambda job, args: None
    MRJob.add_passthrough_option = _with_optparse_keys("add_passthru_arg")
    MRJob.add_file_option = _with_optparse_keys("add_file_arg")
    MRJob.pass_through_option = MRJob.pass_arg_through
    MRJob.is_mapper_or_reducer = MRJob.is_task
    MRJob.parse_output_line = lambda job, line: job.output_protocol().read(line)


def _step(mapper: object = None, reducer: object = None, **others: object) -> object:
    return MRStep(mapper=mapper, reducer=reducer, **others)


def _configure_by_either_name(job: Any) -> None:
    _configure_args(job)
    # A job that was brought up to date may still have the old method, which nothing calls.
    if type(job).configure_args is _configure_by_either_name:
        job.configure_options()


def _load_by_either_name(job: Any, args: list[str]) -> None:
    _load_args(job, args)
    if type(job).load_args is _load_by_either_name:
        job.load_options(args)


def _with_optparse_keys(method: str) -> object:
    """Makes a method that takes optparse's keys, and calls the one that takes argparse's."""

    def add(job: Any, *names: str, **keys: Any) -> None:
        if isinstance(keys.get("type"), str):
            keys["type"] = _OPTPARSE_TYPES.get(keys["type"])
        getattr(job, method)(*names, **keys)

    return add
