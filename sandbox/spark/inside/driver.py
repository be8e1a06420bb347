"""Runs a PySpark program's main file, as the Python that `spark-submit` starts would."""

import builtins
import importlib
import os
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any

from pyspark.errors import PySparkException

from . import errors, gateway, ipython, leniency, notebook, older, records

_EXERCISE = os.path.join(os.path.dirname(__file__), "exercise.py")


def prepare() -> None:
    """Changes PySpark in the fork server, for all its copies."""
    for name in ("column", "dataframe", "window"):  # which each driver would import anew
        importlib.import_module(f"pyspark.sql.classic.{name}")
    # It would write each of Spark's errors to stderr, as one long line of JSON.
    PySparkException._log_exception = lambda _: None
    gateway.prepare()
    leniency.prepare()
    older.prepare()
    ipython.offer()


def drive(request: dict[str, list[str]]) -> None:
    """Runs the program, and then lets Python end as it usually does, which closes open files."""
    path = request["main"][0] or _EXERCISE
    os.environ["PYSPARK_GATEWAY_PORT"] = request["port"][0]
    os.environ["PYSPARK_GATEWAY_SECRET"] = request["secret"][0]
    # Now, since the program may change the variables that say where the JVM is.
    gateway.connect()
    leniency.hurry_streams()
    if names := request.get("experiment"):
        experiments = importlib.import_module("..experiments", __package__)
        experiments.start(tuple(names), os.getcwd(), records.note)
    main = ModuleType("__main__")
    main.__file__ = path
    vars(main)["__builtins__"] = builtins
    with open(path, "rb") as file:
        source = file.read()
    if request.get("notebook") == ["True"] or notebook.is_exported(source):
        notebook.furnish(vars(main))
    sys.modules["__main__"] = main
    sys.argv = [path, *request.get("arg", [])]
    if request["main"][0]:
        sys.path[:0] = [os.path.dirname(path)]
    _run(source, path, vars(main))


def _run(source: bytes, path: str, names: dict[str, Any]) -> None:
    try:
        exec(compile(source, path, "exec", dont_inherit=True), names)
    except SystemExit as stop:
        # As in `except Exception: sys.exit(1)`.
        if stop.code not in (None, 0) and stop.__context__:
            _report(stop.__context__)
        raise
    except BaseException as error:
        _report(error.with_traceback(error.__traceback__ and error.__traceback__.tb_next))
        if path == _EXERCISE:  # a student's traceback would push their own words out of stderr
            raise
        raise SystemExit(1) from None


def _report(error: BaseException) -> None:
    with suppress(Exception):  # the program may have broken anything that this needs
        records.send(records.line_of("python-error", errors.describe(error)))
        for cause in filter(errors.is_from_jvm, errors.chain_of(error)):
            if thrown := vars(cause).get("java_exception") or vars(cause).get("_origin"):
                gateway.launcher("SparkFailures").report(thrown)
                return
