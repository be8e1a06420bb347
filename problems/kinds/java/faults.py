"""Finds keys of a Java problem that would have no effect, or that contradict each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from problems.key_errors import fault
from problems.kinds.program_faults import program_faults

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.java.manifest import JavaManifest


def java_faults(manifest: JavaManifest) -> Iterator[str]:
    yield from program_faults(manifest.program, manifest.dataset)
    rules = manifest.rules
    for key, setting in (("shebang", rules.shebang), ("line_endings", rules.line_endings)):
        if setting != "off":
            yield fault(("rules", key), "this means nothing to Java sources. Remove it.")
    if rules.script:
        yield fault(
            ("rules", "script"),
            "students name their own Java files, so none has rules of its own. "
            "Use `rules.imports` and `rules.forbid`.",
        )
    libraries = [coordinate.split(":") for coordinate in manifest.program.libraries]
    unversioned = Counter(":".join([*parts[:2], *parts[3:]]) for parts in libraries)
    for library, count in unversioned.items():
        if count > 1:
            yield fault(("program", "libraries"), f"`{library}` is listed twice. Keep one version.")
