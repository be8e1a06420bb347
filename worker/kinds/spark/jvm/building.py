"""Compiles a Spark program in the JVM that will also run it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from core.jobs.limits import Limits
from core.results.report import Finding
from core.settings import Settings
from core.uploads import submitted
from core.uploads.languages import SCALA
from problems.problem import Problem
from sandbox.jvm.jailed_jvm import Reply
from sandbox.sandbox import Sandbox
from sandbox.spark.jail import SparkJail, SparkSpec
from sandbox.spark.jvm_programs.support import support_jar
from sandbox.spark.request import JvmProgram
from sandbox.spark.running import sparks_of
from worker.kinds.compiled.classes import Compiled, with_reply
from worker.kinds.compiled.javac import compile_java, give_sources
from worker.kinds.compiled.sources import Sources
from worker.kinds.spark.jvm.compile_advice import JAVA_ADVICE, JAVA_RELEASE, SCALA_ADVICE
from worker.kinds.spark.jvm.older_java import compilable_on_spark
from worker.kinds.spark.jvm.scala_sources import ScalaSources
from worker.languages.language import Files
from worker.libraries.jars import library_jars

COMPILER_LIMITS = Limits(cpu_seconds=60, output_mb=16)
_SUPPORT = "support.jar"
_JAR_FOLDER = "/code/jars"


@dataclass(frozen=True)
class JvmBuilt(Compiled):
    """A compiled Spark program. Its `libraries` start with our stand-ins for older programs."""

    file_of: Mapping[str, str] = field(default_factory=dict)
    """The submission's files, by the names under which they were compiled."""

    @property
    def program(self) -> JvmProgram:
        return JvmProgram("mapgrade.SparkMain", (("main", self.main_class),), self.scripts[0])

    @property
    def jars(self) -> Mapping[str, bytes | Path]:
        return {"program.jar": self.jar, **self.libraries}


def build(problem: Problem, files: Files, sandbox: Sandbox, spec: SparkSpec) -> JvmBuilt:
    """Compiles a submission in Scala or Java. A failure is a blocking finding."""
    is_scala = submitted.language_of_submission(files) is SCALA
    sources = ScalaSources(files) if is_scala else Sources(files)
    named = submitted.main_class(files, problem.manifest.upload_rules.main)
    main_class = sources.main_class(named, is_chosen=True)
    if isinstance(main_class, Finding):
        return JvmBuilt(files, scripts=(), findings=(main_class,))
    support = support_jar(spec.launcher.runtime, Settings().cache)
    built = JvmBuilt(
        files,
        scripts=(),
        main_class=main_class,
        libraries={_SUPPORT: support, **library_jars(problem)},
        file_of={PurePosixPath(place).name: path for path, place in sources.places.items()},
    )
    main_file = sources.file_of_main(main_class)
    with sparks_of(sandbox).borrowed(sandbox, spec, built.owner) as spark:
        jars = _give_class_path(spark, built.libraries)
        if isinstance(sources, ScalaSources):
            reply = _compile_scala(spark, sources, main_file, jars)
        else:
            reply = _compile_java(spark, sources, main_file, jars)
        spark.is_reusable &= bool(reply.of_kind("compiled"))
    built = with_reply(built, reply, sources, SCALA_ADVICE if is_scala else JAVA_ADVICE)
    if isinstance(sources, ScalaSources) and built.classes:
        mistakes = sources.unstartable(main_class, built.classes)
        return replace(built, findings=(*mistakes, *built.findings))
    return built


def _give_class_path(spark: SparkJail, libraries: Mapping[str, Path]) -> list[str]:
    """Puts the libraries in the jail, and lists all jars in the order in which a run finds them."""
    places = [f"{_JAR_FOLDER}/{name}" for name in libraries]
    for place, jar in zip(places, libraries.values(), strict=True):
        spark.jail.give(place, jar)
    sparks = spark.spec.launcher.runtime.jars
    # What Spark has in `org.json` is another library than the one of that name.
    last = [str(jar) for jar in sparks if jar.name.startswith("json-")]
    return [*(str(jar) for jar in sparks if str(jar) not in last), *places, *last]


def _compile_scala(
    spark: SparkJail, sources: ScalaSources, main_file: str, jars: Sequence[str]
) -> Reply:
    fields = [("support", f"{_JAR_FOLDER}/{_SUPPORT}"), *(("jar", jar) for jar in jars)]
    for path, text in sources.to_compile(main_file).items():
        spark.jail.give(sources.places[path], text.encode())
        fields.append(("source", sources.places[path]))
    return spark.call("mapgrade.ScalaCompiling", fields, COMPILER_LIMITS, main_file)


def _compile_java(spark: SparkJail, sources: Sources, main_file: str, jars: Sequence[str]) -> Reply:
    fields = give_sources(spark.jail, sources, main_file, compilable_on_spark)
    ask = partial(spark.call, "mapgrade.JavaCompiling", limits=COMPILER_LIMITS, script=main_file)
    return compile_java(ask, fields, jars, JAVA_RELEASE)
