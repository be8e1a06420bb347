"""The driver's way to the JVM: made quicker, and made to tell Spark the program's own line."""

import functools
import importlib
import logging
import os
import sys
import threading
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any

import pyspark
import pyspark.core.context
from py4j import protocol
from py4j.java_gateway import GatewayClient, JavaClass, JavaMember
from pyspark.accumulators import AccumulatorUnixServer
from pyspark.java_gateway import launch_gateway
from pyspark.traceback_utils import SCCallSiteSync

_PYSPARK_FOLDER = os.path.dirname(pyspark.__file__)
_WRAPPERS = frozenset({"wrapper", "wrapped", "deco", "_", "__get__"})
_OWN_FOLDER = os.getcwd() + os.sep
_TEST_TOOLS = "pyspark.testing.utils"
_LASTING_ANSWERS = tuple(
    protocol.SUCCESS + sort
    for sort in (protocol.PACKAGE_TYPE, protocol.CLASS_TYPE, protocol.METHOD_TYPE)
)

_gateway: Any = None
_answers: dict[str, str] = {}
_of_thread = threading.local()


def prepare() -> None:
    """Changes Py4J and PySpark in the fork server, for all its copies."""
    pyspark.core.context.launch_gateway = lambda *_: _gateway
    GatewayClient.send_command = _remembering(GatewayClient.send_command)
    JavaMember.__call__ = _with_call_site(JavaMember.__call__)
    JavaClass.__call__ = _with_call_site(JavaClass.__call__)
    # PySpark's own way covers only some calls, and would clear ours.
    for name in ("__init__", "__enter__", "__exit__"):
        setattr(SCCallSiteSync, name, lambda *_: None)
    # Stopping a context would wait for this server's next look around, for up to half a second.
    AccumulatorUnixServer.shutdown = _in_background(AccumulatorUnixServer.shutdown)
    # A program's own log may go to stdout, and Py4J writes whenever a connection is collected.
    logging.getLogger("py4j").propagate = False
    logging.getLogger("py4j").addHandler(logging.NullHandler())
    sys.modules[_TEST_TOOLS] = _WithoutTestTools(_TEST_TOOLS)


class _WithoutTestTools(ModuleType):
    """Answers the one question for which PySpark would import its test tools, and so pandas.

    It asks whether there is numpy before it looks at each argument for a value of numpy's.
    """

    @property
    def have_numpy(self) -> bool:
        return "numpy" in sys.modules

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(_TEST_TOOLS) is self:
            del sys.modules[_TEST_TOOLS]
        return getattr(importlib.import_module(_TEST_TOOLS), name)


def connect() -> None:
    global _gateway
    _gateway = launch_gateway()


def launcher(class_name: str) -> Any:
    """Gives one of the launcher's classes."""
    return JavaClass(f"mapgrade.{class_name}", _gateway._gateway_client)


def _remembering(send: Callable[..., Any]) -> Callable[..., Any]:
    """Asks the JVM only once what a name stands for. Each time, it would search every jar."""

    def send_command(client: Any, command: Any, *args: Any, **options: Any) -> Any:
        if not isinstance(command, str):
            return send(client, command, *args, **options)
        if command.startswith(protocol.JVMVIEW_COMMAND_NAME):  # an import changes what names mean
            _answers.clear()
        if not command.startswith(protocol.REFLECTION_COMMAND_NAME):
            return send(client, command, *args, **options)
        answer = _answers.get(command) or send(client, command, *args, **options)
        if answer.startswith(_LASTING_ANSWERS):
            _answers[command] = answer
        return answer

    return send_command


def _with_call_site(call: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(call)
    def __call__(callee: Any, *args: Any) -> Any:  # noqa: N807
        site = _call_site(sys._getframe(1))
        if site and site != getattr(_of_thread, "site", None) and _gateway:
            _of_thread.site = site
            launcher("SparkRun").setCallSite(site)
        return call(callee, *args)

    return __call__


def _call_site(frame: FrameType | None) -> str | None:
    """Finds the program's innermost line, and the function of PySpark's that it called."""
    called = "call"
    while frame:
        code = frame.f_code
        if code.co_filename.startswith(_PYSPARK_FOLDER):
            if code.co_name not in _WRAPPERS:
                called = code.co_name
        elif code.co_filename.startswith(_OWN_FOLDER):
            return f"{called} at {code.co_filename}:{frame.f_lineno}"
        frame = frame.f_back
    return None


def _in_background(method: Callable[[Any], None]) -> Callable[[Any], None]:
    return lambda self: threading.Thread(target=method, args=(self,), daemon=True).start()
