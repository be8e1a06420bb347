"""Compiles a submission in the JVM that will also run it."""

from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.jobs.limits import Limits
from core.results.report import Finding
from core.uploads.java.main_choice import chosen_main, main_to_run
from problems.problem import Problem
from sandbox.errors import KilledError
from sandbox.jail.program import Ending
from sandbox.java.install import Launcher
from sandbox.java.jvm import Jvm, JvmSize, Reply
from sandbox.java.jvms import jvms_of
from sandbox.jvm.class_files import jar_of, may_change_the_jvm
from sandbox.sandbox import Sandbox
from worker.grading.execution import Built
from worker.kinds.java.compilable import compilable
from worker.kinds.java.compile_errors import error_findings, gave_up
from worker.kinds.java.narrowing import manifest_of
from worker.kinds.java.sources import Sources
from worker.languages.language import Files
from worker.libraries.jars import library_jars

RELEASES = (11, 8)
"""The levels of the language, whatever the JDK. The second is for what only Java 8 allowed."""
COMPILER_LIMITS = Limits(cpu_seconds=20, output_mb=16)


@dataclass(frozen=True)
class JavaBuilt(Built):
    """A compiled submission. One that is rejected has no classes."""

    main_class: str = ""
    classes: Mapping[str, bytes] = field(default_factory=dict)
    source_of: Mapping[str, str] = field(default_factory=dict)
    """The submission's file that each class came from."""
    jar: bytes = b""
    libraries: Mapping[str, Path] = field(default_factory=dict)
    shares_state: bool = True
    """Whether two of its map tasks, run at once in one JVM, might disturb each other."""
    may_change_the_jvm: bool = True
    owner: object = field(default_factory=object, compare=False)
    """What its JVMs are known by. No other build has the same."""


def build(problem: Problem, files: Files, sandbox: Sandbox, launcher: Launcher) -> JavaBuilt:
    """Compiles the main class and the files that it needs. A failure is a blocking finding."""
    manifest = manifest_of(problem)
    sources = Sources(files)
    named = main_to_run(files, manifest.program.main)
    main_class = sources.main_class(named, is_chosen=named == chosen_main(files))
    if isinstance(main_class, Finding):
        return JavaBuilt(files, scripts=(), findings=(main_class,))
    main_file = sources.file_of_main(main_class)
    built = JavaBuilt(files, (), main_class=main_class, libraries=library_jars(problem))
    # A file's own name never enters the jail.
    places = {path: f"/code/source/{number}.java" for number, path in enumerate(sources.files)}
    size = JvmSize(manifest.limits.memory_mb)
    with jvms_of(sandbox).borrowed(sandbox, launcher, size, built.owner) as jvm:
        reply = _compile(jvm, sources, main_file, places, built.libraries)
        jvm.is_reusable &= bool(reply.of_kind("compiled"))
    if reply.script_run.was_killed:
        raise KilledError("Something killed the compiler.")
    paths = {place: path for path, place in places.items()}
    if errors := reply.of_kind("error"):
        return replace(built, findings=error_findings(errors, paths, main_file))
    if reply.script_run.ending is not Ending.OK or not reply.of_kind("class"):
        return replace(built, findings=(gave_up(reply.script_run, main_file),))
    return _with_classes(built, reply, paths, sources, main_file)


def give_libraries(jvm: Jvm, libraries: Mapping[str, Path]) -> list[str]:
    """Puts a problem's jars in the jail, and lists their paths there."""
    places = [f"/code/library/{name}" for name in libraries]
    for place, jar in zip(places, libraries.values(), strict=True):
        jvm.jail.give(place, jar)
    return places


def _compile(
    jvm: Jvm,
    sources: Sources,
    main_file: str,
    places: Mapping[str, str],
    libraries: Mapping[str, Path],
) -> Reply:
    """Gives the reply at the first level that compiles, or else the newest level's errors."""
    homes = sources.homes(main_file)
    for path, place in places.items():
        jvm.jail.give(place, compilable(sources.files[path], homes))
    roots = dict.fromkeys([main_file, *sources.loaded_by_name(homes)])
    jars = [*map(str, jvm.launcher.runtime.jars), *give_libraries(jvm, libraries)]
    jars.append(str(jvm.launcher.older_jar))
    fields = [("jar", jar) for jar in jars] + [("root", places[path]) for path in roots]
    for name, path in homes.items():
        fields += [("type", name), ("source", places[path])]
    replies = []
    for release in RELEASES:
        reply = jvm.ask("compile", [*fields, ("release", release)], COMPILER_LIMITS, main_file)
        if reply.of_kind("compiled"):
            return reply
        replies.append(reply)
        if not (jvm.is_reusable and reply.of_kind("error")):
            break
    return replies[0]


def _with_classes(
    built: JavaBuilt, reply: Reply, paths: Mapping[str, str], sources: Sources, main_file: str
) -> JavaBuilt:
    records = {record.text("name"): record for record in reply.of_kind("class")}
    classes = {name: b64decode("".join(each.all("code"))) for name, each in records.items()}
    source_of = {name: paths[each.text("source")] for name, each in records.items()}
    scripts = list(dict.fromkeys([main_file, *source_of.values()]))
    return replace(
        built,
        scripts=scripts,
        findings=(*sources.unused_copies(source_of), *sources.resource_uses(scripts))[:10],
        classes=classes,
        source_of=source_of,
        jar=jar_of(classes),
        shares_state=reply.of_kind("compiled")[0].is_true("shares_state"),
        may_change_the_jvm=may_change_the_jvm(classes.values()),
    )
