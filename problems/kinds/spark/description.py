"""What pages say of a Spark problem: how the program is started, and where its answer must be."""

from __future__ import annotations

from typing import TYPE_CHECKING

from problems.description import Fact, JobDescription, Variations, Wording
from problems.editor.field_types import COMMAND_LINE
from problems.kinds.program_description import describe_arguments, draw_program, misplaced_keys

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.spark.manifest import SparkManifest

WORDING = Wording(
    kind_label="Spark: a whole program in Python, Scala or Java",
    job_heading="How your program is run",
    file_noun="file",
    everything_importable="Its language’s standard library, Spark, and the libraries below",
    files_to_check="YOUR_PROGRAM",
    automatic_order="Automatic: any order passes.",
    restrictions="That is for the driver and all its tasks together. No network.",
    misplaced_keys=misplaced_keys("Spark", "languages", "ansi", "format"),
    variations=Variations(
        heading="Partitions",
        rule="An answer must stay right when the data is cut into another number of partitions.",
        option="Also try other numbers of partitions",
    ),
)


def describe_program(manifest: SparkManifest) -> JobDescription:
    """Draws the inputs, the command and the answer. No dataset's own value is shown."""
    program = manifest.program
    call = f"spark-submit program.py {COMMAND_LINE.show(program.args)}".strip()
    facts = [Fact("Arguments", describe_arguments(program, manifest.dataset, "sys.argv", 1))]
    return JobDescription([draw_program(program, manifest.dataset, call)], facts=facts)
