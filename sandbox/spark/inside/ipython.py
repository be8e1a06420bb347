"""A stand-in for the part of IPython that notebooks import to show things."""

import contextlib
import importlib.abc
import importlib.machinery
import io
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from pyspark.sql import DataFrame


class _RichOutput:
    """HTML, a picture or the like, which only a browser could show."""

    def __init__(self, *_: Any, **__: Any) -> None:
        pass


class Shell:
    """Skips the magics and shell lines of a notebook that was exported as a script."""

    def capture(self) -> contextlib.redirect_stdout[io.StringIO]:
        """Drops what a `%%capture` cell prints."""
        return contextlib.redirect_stdout(io.StringIO())

    def __getattr__(self, name: str) -> Callable[..., None]:
        return ignore


def ignore(*_: Any, **__: Any) -> None:
    """Stands for a function whose only effect is on the screen."""


def display(*things: Any, **_: Any) -> None:
    """Prints each thing that has a form as text."""
    for thing in things:
        if isinstance(thing, DataFrame):
            thing.show()
        elif not isinstance(thing, _RichOutput):
            print(thing)


def _get_ipython() -> Shell | None:
    """Gives a shell only to the program: a library that found one would try to use it."""
    return Shell() if sys._getframe(1).f_globals.get("__name__") == "__main__" else None


_RICH = ("HTML", "IFrame", "Image", "JSON", "Javascript", "Latex", "Markdown", "Math", "SVG")
_IGNORED = ("clear_output", "display_html", "display_markdown", "set_matplotlib_formats")
_DISPLAY = {
    "display": display,
    **dict.fromkeys(_RICH, _RichOutput),
    **dict.fromkeys(_IGNORED, ignore),
}
_MODULES: dict[str, dict[str, Any]] = {
    # matplotlib adjusts an IPython that is older than 8.24.
    "IPython": {"get_ipython": _get_ipython, "version_info": (9, 0, 0, "")},
    "IPython.display": _DISPLAY,
    "IPython.core": {},
    "IPython.core.display": _DISPLAY,
    "IPython.core.interactiveshell": {"InteractiveShell": SimpleNamespace()},
}


class _Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Makes each module when it is imported, since libraries look for IPython in `sys.modules`."""

    def find_spec(self, name: str, *_: Any, **__: Any) -> importlib.machinery.ModuleSpec | None:
        if name not in _MODULES:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(_MODULES[module.__name__])
        if module.__name__ == "IPython":
            importlib.import_module("IPython.display")


def offer() -> None:
    """Lets `import IPython` find the stand-in, unless the problem has the real package."""
    sys.meta_path.append(_Importer())
