"""Watches what a task's methods do, and may change one thing. Only diagnosis asks for this."""

from __future__ import annotations

import builtins
import json
import sys
from collections.abc import Callable, Iterator
from types import GeneratorType
from typing import Any

from .contract import KEEP_TUPLES, NO_PRINTING, NOTE_PREFIX
from .crashes import place_of
from .state import names_read_by, state_of

_MOST_NAMES = 20
_real_print = print


class Experiment:
    """Keeps the first place at which each sort of thing happened, and prints them at the end."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._events: dict[str, tuple[str, int, str]] = {}
        self._reads: dict[str, tuple[str, int, str]] = {}
        self._shapes: dict[str, str] = {}
        self._job: Any = None
        self._state: dict[str, str] = {}

    def start(self, job: Any) -> Callable[[Any], Any]:
        """Starts to watch a job, and gives the function that wraps each of its methods."""
        self._job = job
        self._state = state_of(job)
        vars(builtins)["print"] = self._print
        return self._watched

    def finish(self) -> None:
        if self._job is None:
            return
        state = state_of(self._job)
        changed = [name for name in state if state[name] != self._state.get(name)]
        notes = {
            "events": self._events,
            "shapes": self._shapes,
            "changes": changed[:_MOST_NAMES],
            "reads": dict(list(self._reads.items())[:_MOST_NAMES]),
        }
        sys.stderr.write(f"\n{NOTE_PREFIX}{json.dumps(notes)}\n")

    def _note(self, event: str, place: tuple[str, int, str] | None) -> None:
        if place:
            self._events.setdefault(event, place)

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        if file in (None, sys.stdout):
            self._note("prints", _place_of_caller())
            if self._name == NO_PRINTING:
                file = sys.stderr
        _real_print(*values, file=file, **options)

    def _watched(self, method: Any) -> Any:
        self._reads.update(names_read_by(method, self._job))

        def call(*given: Any) -> Iterator[Any]:
            if len(given) == 2:
                self._note("runs", place_of(method))
                key, values = given
                is_group = isinstance(values, GeneratorType)
                given = self._read(key), _Values(values, self) if is_group else self._read(values)
            return self._pairs_of(method, method(*given))

        return call

    def _pairs_of(self, method: Any, produced: Any) -> Iterator[Any]:
        pairs = iter((produced or ()) if not isinstance(produced, (int, float)) else [produced])
        while True:
            try:
                pair = next(pairs)
            except StopIteration as end:
                if isinstance(end.value, (tuple, list)):
                    self._note("returns", place_of(method))
                return
            place = place_of(method, produced)
            if isinstance(pair, (tuple, list)) and len(pair) == 2:
                self._shapes.setdefault("yields", _shape_of(pair[1]))
                if any(isinstance(each, tuple) for each in pair):
                    self._note("yields-tuple", place)
            else:
                self._note("no-pair" if isinstance(produced, GeneratorType) else "returns", place)
            yield pair

    def _read(self, value: Any) -> Any:
        if self._name == KEEP_TUPLES and isinstance(value, list):
            return tuple(map(self._read, value))
        return value

    def next_value(self, values: Iterator[Any]) -> Any:
        value = next(values)
        self._shapes.setdefault("reads", _shape_of(value))
        return self._read(value)

    def note_second_reading(self, place: tuple[str, int, str]) -> None:
        self._note("reads-twice", place)


class _Values:
    """A key's values, which notice being asked for more after they have run out."""

    def __init__(self, values: Iterator[Any], experiment: Experiment) -> None:
        self._values = values
        self._experiment = experiment
        self._has_ended = False

    def __iter__(self) -> _Values:
        return self

    def __next__(self) -> Any:
        if self._has_ended:
            self._experiment.note_second_reading(_place_of_caller())
        try:
            return self._experiment.next_value(self._values)
        except StopIteration:
            self._has_ended = True
            raise


def _place_of_caller() -> tuple[str, int, str]:
    """Gives the place of the code that called this function's caller."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_code.co_name.startswith("<"):  # a comprehension
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name


def _shape_of(value: object) -> str:
    if isinstance(value, (list, tuple)):
        return "a list"
    shapes = {str: "a string", dict: "a dict", int: "a number", float: "a number"}
    return shapes.get(type(value), "something else")
