"""Imports mrjob quickly, and on the Pythons that have dropped `distutils` and `pipes`."""

from __future__ import annotations

import importlib
import shlex
import shutil
import sys
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Only mrjob's runners use these, and they would take more than half of a task's start.
_PUT_OFF = ("inspect", "mrjob.runner", "random", "tarfile", "urllib.request", "zipfile")


def import_mrjob() -> None:
    """Imports the modules that a task needs."""
    _stand_in("pipes", quote=shlex.quote)
    _stand_in("distutils.spawn", find_executable=_find_executable)
    _stand_in("distutils.version", LooseVersion=_version_parts)
    put_off = [name for name in _PUT_OFF if name not in sys.modules]
    sys.modules.update({name: _ImportedLater(name) for name in put_off})
    try:
        protocol: Any = importlib.import_module("mrjob.protocol")
        # mrjob takes whichever JSON library is installed, and each writes and sorts differently.
        protocol.JSONProtocol = protocol.StandardJSONProtocol
        protocol.JSONValueProtocol = protocol.StandardJSONValueProtocol
        importlib.import_module("mrjob.job")
        importlib.import_module("mrjob.compat")
    finally:
        for name in put_off:
            del sys.modules[name]


class _ImportedLater(ModuleType):
    """Stands for a module, which is imported when it is first used after mrjob has been."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is not self:
            return getattr(importlib.import_module(self.__name__), name)

        def call(*args: object, **options: object) -> object:
            return getattr(importlib.import_module(self.__name__), name)(*args, **options)

        return call


def _stand_in(name: str, **members: object) -> None:
    module = ModuleType(name)
    vars(module).update(members)
    sys.modules.setdefault(name, module)


def _find_executable(name: str, path: str | None = None) -> str | None:
    return shutil.which(name, path=path)


def _version_parts(version: str) -> list[int]:
    """Gives what a version such as "2.7.1" is compared by."""
    return [int(part) for part in version.split(".") if part.isdigit()]
