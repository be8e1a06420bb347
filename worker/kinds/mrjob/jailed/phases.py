"""Calls the methods of one phase of a step, as mrjob does but through fewer generators."""

from __future__ import annotations

from itertools import groupby
from operator import itemgetter

from mrjob.job import MRJob
from mrjob.protocol import StandardJSONProtocol
from mrjob.step import MRStep

from .crashes import blame
from .quick_json import json_reader, json_writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from .quick_json import Reader, Writer

_PAIR_METHODS = {"mapper": "map_pairs", "combiner": "combine_pairs", "reducer": "reduce_pairs"}
_SHOWN_BYTES = 80


def run_phase(job: Any, number: int, phase: str, around: Callable[[Any], Any]) -> None:
    """Runs a step's mapper, combiner or reducer. `around` may wrap each method for a study."""
    step = job._get_step(number, MRStep)
    read, write = job.pick_protocols(number, phase)
    pairs = _pairs_in(job._read_input() if job.options.args else job.stdin, read)
    if _is_plain_json(write):
        write = json_writer()
    put = job.stdout.write

    own_loop = _PAIR_METHODS[phase]
    if getattr(type(job), own_loop) is not getattr(MRJob, own_loop):
        _call(getattr(job, own_loop), [(pairs, number)], write, put)
        return
    method = step[phase]
    arguments: Iterable[Any] = pairs
    if phase != "mapper":
        arguments = _groups(pairs)
    elif step["mapper_raw"]:
        method, arguments = step["mapper_raw"], [job.options.args]
    calls = [(step[f"{phase}_init"], [()]), (method, arguments), (step[f"{phase}_final"], [()])]
    for each, its_arguments in calls:
        if each:
            _call(around(each), its_arguments, write, put)


def _call(method: Any, arguments: Iterable[Any], write: Writer, put: Any) -> None:
    """Calls a method with each of its arguments, and writes the pairs that it gives."""
    produced = None
    try:
        for given in arguments:
            produced = method(*given)
            for key, value in produced or ():
                put(write(key, value) + b"\n")
    except Exception as error:
        blame(error, method, produced)
        raise error  # before Python 3.11, a bare `raise` would bring back the old traceback


def _pairs_in(lines: Iterable[bytes], read: Reader) -> Iterator[tuple[Any, Any]]:
    protocol = type(getattr(read, "__self__", read))
    if _is_plain_json(read):
        read = json_reader()
    try:
        for line in lines:
            key, value = read(line.rstrip(b"\r\n"))
            yield key, value
    except ValueError as error:
        if protocol.__module__ != "mrjob.protocol":
            raise
        name = protocol.__name__.replace("Standard", "")
        shown = line[:_SHOWN_BYTES].decode(errors="replace").rstrip()
        raise ValueError(f"{name} cannot read the line {shown!r}: {error}") from None


def _groups(pairs: Iterable[tuple[Any, Any]]) -> Iterator[tuple[Any, Iterator[Any]]]:
    for key, group in groupby(pairs, itemgetter(0)):
        yield key, (value for _, value in group)


def _is_plain_json(method: object) -> bool:
    return type(getattr(method, "__self__", None)) is StandardJSONProtocol
