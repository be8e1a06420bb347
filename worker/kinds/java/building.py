"""Compiles a submission in the JVM that will also run it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from core.jobs.limits import Limits
from core.results.report import Finding
from core.uploads.java.main_choice import chosen_main, main_to_run
from problems.problem import Problem
from sandbox.java.install import Launcher
from sandbox.java.jvm import Jvm, JvmSize
from sandbox.java.jvms import JvmSpec, jvms_of
from sandbox.jvm.class_files import may_change_the_jvm
from sandbox.sandbox import Sandbox
from worker.kinds.compiled.classes import Compiled, with_reply
from worker.kinds.compiled.compile_errors import javac_advice
from worker.kinds.compiled.javac import compile_java, give_sources
from worker.kinds.compiled.sources import Sources
from worker.kinds.java.narrowing import manifest_of
from worker.languages.language import Files
from worker.libraries.jars import library_jars

RELEASE = 11
COMPILER_LIMITS = Limits(cpu_seconds=20, output_mb=16)
_ADVICE = javac_advice("Hadoop", RELEASE)


@dataclass(frozen=True)
class JavaBuilt(Compiled):
    """A compiled MapReduce program."""

    shares_state: bool = True
    """Whether two of its map tasks, run at once in one JVM, might disturb each other."""
    may_change_the_jvm: bool = True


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
    size = JvmSize(manifest.limits.memory_mb)
    with jvms_of(sandbox).borrowed(sandbox, JvmSpec(launcher, size), built.owner) as jvm:
        fields = give_sources(jvm.jail, sources, main_file)
        jars = [*launcher.runtime.jars, *give_libraries(jvm, built.libraries), launcher.older_jar]
        ask = partial(jvm.ask, "compile", limits=COMPILER_LIMITS, script=main_file)
        reply = compile_java(ask, fields, jars, RELEASE)
        jvm.is_reusable &= bool(reply.of_kind("compiled"))
    built = with_reply(built, reply, sources, _ADVICE)
    if not built.classes:
        return built
    return replace(
        built,
        shares_state=reply.of_kind("compiled")[0].is_true("shares_state"),
        may_change_the_jvm=may_change_the_jvm(built.classes.values()),
    )


def give_libraries(jvm: Jvm, libraries: Mapping[str, Path]) -> list[str]:
    """Puts a problem's jars in the jail, and lists their paths there."""
    places = [f"/code/library/{name}" for name in libraries]
    for place, jar in zip(places, libraries.values(), strict=True):
        jvm.jail.give(place, jar)
    return places
