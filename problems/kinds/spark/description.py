"""What pages say of a Spark problem: how the program is started, and where its answer must be."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.jobs.spark_bans import meaning_of
from core.text.display import listed
from core.uploads.python_project import script_stem
from problems.description import Fact, JobDescription, Variations, Wording
from problems.editor.field_types import COMMAND_LINE
from problems.kinds.program import STDOUT
from problems.kinds.program_description import describe_arguments, draw_program, misplaced_keys
from problems.kinds.spark.keys import SCALA_VERSION

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.spark.manifest import SparkManifest

WORDING = Wording(
    kind_label="Spark: a whole program in Python, Scala or Java",
    runs_on="Spark",
    job_heading="How your program is run",
    file_noun="file",
    everything_importable="Its language’s standard library, Spark, and the libraries below",
    files_to_check="YOUR_PROGRAM",
    automatic_order="Automatic: any order passes.",
    restrictions="That is for the driver and all its tasks together. The JVM and Python each "
    "have that much memory. No network.",
    misplaced_keys=misplaced_keys("Spark", "languages", "ansi", "format"),
    variations=Variations(
        heading="Partitions",
        rule="An answer must stay right when the data is cut into another number of partitions.",
        option="Also try other numbers of partitions",
    ),
)


SUBMIT = 'spark-submit --master "local[2]" --conf spark.sql.shuffle.partitions=4'
"""The command that starts a program as the grader does, but for ANSI SQL and libraries."""

_FILES = {
    "auto": "a file, or a folder of text, CSV, JSON or Parquet parts",
    "text": "a text file, or a folder of text parts",
    "csv": "a CSV file, or a folder of CSV parts",
    "json": "a file of JSON lines, or a folder of JSON parts",
    "parquet": "a Parquet file, or a folder of Parquet parts",
}


def describe_program(manifest: SparkManifest) -> JobDescription:
    """Draws the inputs, the command and the answer. No dataset's own value is shown."""
    program = manifest.program
    takes_python = "python" in program.languages
    stem = script_stem(program.main or "")
    if takes_python:
        target = f"{stem.rpartition('.')[2] or 'program'}.py"
        arguments = describe_arguments(program, manifest.dataset, "sys.argv", 1)
        if program.args and set(program.languages) != {"python"}:
            arguments += " In Scala or Java, `args` counts from 0."
    else:
        target = f"--class {stem or 'Main'} program.jar"
        arguments = describe_arguments(program, manifest.dataset, "args", 0)
    call = f"{target} {COMMAND_LINE.show(program.args)}".strip()
    facts = [
        *_bans(manifest),
        Fact("Languages", _languages(manifest)),
        Fact("Main", _main(manifest)),
        Fact("Command", _command(manifest, call)),
        Fact("Arguments", arguments),
        Fact("Answer", _answer(manifest)),
        Fact("SQL", _sql(manifest)),
        Fact("Libraries", _libraries(manifest)),
    ]
    drawing = draw_program(program, manifest.dataset, f"spark-submit {call}")
    return JobDescription([drawing], facts=facts)


def _bans(manifest: SparkManifest) -> list[Fact]:
    """Explains the forbidden words that stand for more than themselves."""
    meanings = {word: meaning_of(word) for word in manifest.rules.forbid}
    sentences = [f"`{word}` bans {meaning}." for word, meaning in meanings.items() if meaning]
    return [Fact("Not allowed", " ".join(sentences))] if sentences else []


def _languages(manifest: SparkManifest) -> str:
    names = {
        "python": f"Python {manifest.python} (a script or a notebook)",
        "scala": f"Scala {SCALA_VERSION}",
        "java": "Java",
    }
    taken = [words for name, words in names.items() if name in manifest.program.languages]
    return f"{listed(taken, 'or')}."


def _main(manifest: SparkManifest) -> str:
    if main := manifest.program.main:
        return f"If you send several programs, the one named like `{main}` is run."
    return "It may have any name. If you send several programs, you are asked which to run."


def _command(manifest: SparkManifest, call: str) -> str:
    program = manifest.program
    words = [SUBMIT, f"--conf spark.sql.ansi.enabled={str(program.ansi).lower()}"]
    if program.libraries:
        words.append(f"--packages {','.join(program.libraries)}")
    return f"`{' '.join(words)} {call}`. A master or memory that your program sets has no effect."


def _answer(manifest: SparkManifest) -> str:
    program = manifest.program
    if program.answer == STDOUT:
        return "All that your driver prints to standard output. Spark’s own log is no part of it."
    return f"What your program writes to `{program.answer}`: {_FILES[program.format]}."


def _sql(manifest: SparkManifest) -> str:
    if manifest.program.ansi:
        return "ANSI, as in Spark 4: a cast that fails, or a division by zero, is an error."
    return "Lenient, as in Spark 3: a cast that fails, or a division by zero, gives null."


def _libraries(manifest: SparkManifest) -> str:
    languages = set(manifest.program.languages)
    packages = manifest.all_packages if "python" in languages else ()
    names = [f"`{name}`" for name in (*packages, *manifest.program.libraries)]
    sentence = f"{listed(['All of Spark', *names])}."
    if languages == {"python"}:
        return sentence
    return f"{sentence} Your own jars and build file are not used."
