"""Turns a compiler's reply into a built submission, or into the findings that reject it."""

import struct
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from sandbox.errors import KilledError
from sandbox.jail.program import Ending
from sandbox.jvm.class_files import jar_of
from sandbox.jvm.jailed_jvm import Reply
from worker.grading.execution import Built
from worker.kinds.compiled.compile_errors import Advice, error_findings, gave_up
from worker.kinds.compiled.sources import Sources

_MOST_WARNINGS = 10


@dataclass(frozen=True)
class Compiled(Built):
    """A compiled submission. One that is rejected has no classes."""

    main_class: str = ""
    classes: Mapping[str, bytes] = field(default_factory=dict)
    source_of: Mapping[str, str] = field(default_factory=dict)
    """The submission's file that each class came from."""
    jar: bytes = b""
    libraries: Mapping[str, Path] = field(default_factory=dict)
    owner: object = field(default_factory=object, compare=False)
    """What its JVMs are known by. No other build has the same."""


_C = TypeVar("_C", bound=Compiled)


def with_reply(built: _C, reply: Reply, sources: Sources, advice: Advice) -> _C:
    """Adds the classes that the compiler made, or else its errors."""
    if reply.script_run.was_killed:
        raise KilledError("Something killed the compiler.")
    main_file = sources.file_of_main(built.main_class)
    paths = {place: path for path, place in sources.places.items()}
    if errors := reply.of_kind("error"):
        return replace(built, findings=error_findings(errors, paths, main_file, advice))
    records = {record.text("name"): record for record in reply.of_kind("class")}
    try:
        classes = {name: b64decode("".join(each.all("code"))) for name, each in records.items()}
        source_of = {name: paths[each.text("source")] for name, each in records.items()}
        jar = jar_of(classes)
    except (LookupError, ValueError, struct.error):
        # A library's macro can run a student's code in Scala's compiler, and so write any record.
        classes = {}
    if reply.script_run.ending is not Ending.OK or not classes:
        return replace(built, findings=(gave_up(reply.script_run, main_file),))
    scripts = list(dict.fromkeys([main_file, *source_of.values()]))
    warnings = (*sources.unused_copies(source_of), *sources.resource_uses(scripts))
    return replace(
        built,
        scripts=scripts,
        findings=warnings[:_MOST_WARNINGS],
        classes=classes,
        source_of=source_of,
        jar=jar,
    )
