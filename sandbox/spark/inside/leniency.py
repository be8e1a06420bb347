"""Lets programs run that were written for an older Spark, or for their author's own machine."""

import builtins
import errno
import functools
import io
import os
import re
import sys
import threading
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

import pyspark
import pyspark.sql.functions
import pyspark.sql.types
from pyspark.sql.streaming import StreamingQuery, StreamingQueryManager

from . import gateway

_SPARK_HOME = os.environ["SPARK_HOME"]
_PYTHON = sys.executable
_GIVEN_FOLDER = re.compile(r"^/input/\d+(?=/)")
"""Where a run's code and inputs really lie. The program knows them by links."""


def prepare() -> None:
    """Changes PySpark in the fork server, for all its copies."""
    # A context takes this from PYSPARK_PYTHON, which programs set to a path of their own machine.
    pyspark.SparkContext.pythonExec = property(lambda _: _PYTHON, lambda *_: None)
    sys.modules["findspark"] = _findspark()
    pyspark.SparkContext.addPyFile = _unless_missing(pyspark.SparkContext.addPyFile)
    os.path.realpath = _stopping_at_our_links(os.path.realpath)
    vars(builtins)["open"] = _open
    _widen_import_of_functions()
    StreamingQuery.awaitTermination = _after_other_threads(StreamingQuery.awaitTermination)
    await_any = StreamingQueryManager.awaitAnyTermination
    StreamingQueryManager.awaitAnyTermination = _after_other_threads(await_any)


def hurry_streams() -> None:
    """Has a driver that sleeps to let its streaming queries work sleep only as long as they do."""
    sleep = time.sleep

    @functools.wraps(sleep)
    def wrapper(seconds: float) -> None:
        session = pyspark.sql.SparkSession._instantiatedSession
        is_alone = threading.current_thread() is threading.main_thread() and not _other_threads()
        if is_alone and seconds >= 1 and session and session._sc._jsc and session.streams.active:
            gateway.launcher("Streams").useUpInput(session.streams._jsqm)
        else:
            sleep(seconds)

    time.sleep = wrapper  # type: ignore[assignment]


def _open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    """Opens an input for reading alone if the mode is `r+`, which many write from habit."""
    try:
        return io.open(file, mode, *args, **options)  # noqa: UP020
    except OSError as error:
        if error.errno != errno.EROFS or not {"r", "+"} <= set(mode):
            raise
    return io.open(file, mode.replace("+", ""), *args, **options)  # noqa: UP020


def _findspark() -> ModuleType:
    """Makes a stand-in for the package that looks for Spark, which is already found."""
    module = ModuleType("findspark")
    for name in ("init", "add_packages", "add_jars"):
        setattr(module, name, lambda *_, **__: None)
    vars(module)["find"] = lambda: _SPARK_HOME
    return module


def _unless_missing(add: Callable[[Any, str], None]) -> Callable[[Any, str], None]:
    """Skips code that is not there. A submission's own modules are found without being added."""

    @functools.wraps(add)
    def wrapper(context: Any, path: str) -> None:
        if os.path.exists(urlsplit(path).path):
            add(context, path)

    return wrapper


def _stopping_at_our_links(realpath: Callable[..., Any]) -> Callable[..., Any]:
    """Keeps `Path(__file__).resolve().parent`, and an input's folder, a place to write in."""

    @functools.wraps(realpath)
    def wrapper(filename: Any, **options: Any) -> Any:
        real = realpath(filename, **options)
        link = _GIVEN_FOLDER.sub("", real) if isinstance(real, str) else real
        return link if os.path.islink(link) else real

    return wrapper


def _widen_import_of_functions() -> None:
    """Has `from pyspark.sql.functions import *` also give the names that it did until Spark 3.5."""
    types = ("ArrayType", "DataType", "StringType", "StructType")
    names = {name: getattr(pyspark.sql.types, name) for name in types}
    names |= {"Column": pyspark.sql.Column, "DataFrame": pyspark.sql.DataFrame}
    names |= {"SparkContext": pyspark.SparkContext}
    names |= {name: __import__(name) for name in ("sys", "functools", "warnings")}
    functions = pyspark.sql.functions
    vars(functions).update(names)
    functions.__all__ = [*functions.__all__, *names]


def _after_other_threads(wait: Callable[..., Any]) -> Callable[..., Any]:
    """Lets a program's threads finish feeding a stream, before its input counts as used up."""

    @functools.wraps(wait)
    def wrapper(query: Any, timeout: float | None = None) -> Any:
        if threading.current_thread() is threading.main_thread():
            for thread in _other_threads():
                thread.join(timeout)
        return wait(query, timeout)

    return wrapper


def _other_threads() -> list[threading.Thread]:
    """Lists the program's threads that keep it alive, but for the main one."""
    main = threading.main_thread()
    return [each for each in threading.enumerate() if not each.daemon and each is not main]
