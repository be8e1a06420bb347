"""Ways to put a function of ours in the place of one of the standard library's."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_patches: "dict[str, Callable[[Any], None]]" = {}


def wrap(module: object, name: str, wrapper: "Callable[..., object]") -> None:
    """Replaces `module.name`, so that a call of it becomes `wrapper(original, ...)`."""
    original = getattr(module, name)

    # An object, because a function would become a method in a class that keeps it, as pathlib's.
    class Wrapped:
        __name__ = name
        __call__ = staticmethod(lambda *args, **options: wrapper(original, *args, **options))

    setattr(module, name, Wrapped())


def after_import(name: str, patch: "Callable[[Any], None]") -> None:
    """Calls `patch` with a module when a script first imports it. Most never will."""
    if not _patches:
        sys.meta_path.insert(0, _PatchingFinder())
    _patches[name] = patch


class _PatchingFinder:
    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        if name not in _patches:
            return None
        for finder in sys.meta_path:
            spec = None if finder is self else finder.find_spec(name, path, target)
            if spec:
                spec.loader = _PatchingLoader(spec.loader, _patches[name])  # type: ignore[assignment]
                return spec
        return None


class _PatchingLoader:
    def __init__(self, loader: "Any", patch: "Callable[[Any], None]") -> None:
        self._loader, self._patch = loader, patch

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._loader, name)

    def exec_module(self, module: "Any") -> None:
        self._loader.exec_module(module)
        self._patch(module)
