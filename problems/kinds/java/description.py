"""What pages say of a Java problem: what `main` is given, and where its answer must be."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.text.display import listed
from problems.description import Fact, JobDescription, Variations, Wording
from problems.editor.field_types import COMMAND_LINE
from problems.kinds.program import STDOUT
from problems.kinds.program_description import describe_arguments, draw_program, misplaced_keys

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.java.manifest import JavaManifest

WORDING = Wording(
    kind_label="Java MapReduce: a whole program with a main",
    runs_on="Hadoop",
    job_heading="How your program is run",
    file_noun="file",
    everything_importable="The JDK, Hadoop and the libraries below",
    files_to_check="YOUR_PROJECT",
    automatic_order="Automatic: as expected, but any order passes from several reducers.",
    restrictions="That is for all its jobs together. No network or child processes.",
    misplaced_keys=misplaced_keys("Java"),
    variations=Variations(
        heading="Order and splits",
        rule="An answer must stay right when a key’s values arrive in another order, and when the "
        "input is cut into other splits.",
        option="Also try other value orders and splits",
    ),
)


def describe_program(manifest: JavaManifest) -> JobDescription:
    """Draws the inputs, the call of `main` and the answer. No dataset's own value is shown."""
    program = manifest.program
    call = f"{program.main or 'main'} {COMMAND_LINE.show(program.args)}".strip()
    facts = [
        Fact("Main class", _main_class(manifest)),
        Fact("Arguments", describe_arguments(program, manifest.dataset, "args", 0)),
        Fact("Answer", _answer(manifest)),
        Fact("Libraries", _libraries(manifest)),
    ]
    return JobDescription([draw_program(program, manifest.dataset, call)], facts=facts)


def _main_class(manifest: JavaManifest) -> str:
    main = manifest.program.main
    if main is None:
        return "Any class with a `main`. If several have one, you are asked which to run."
    return f"`{main}`." if "." in main else f"`{main}`, in any package."


def _answer(manifest: JavaManifest) -> str:
    answer = manifest.program.answer
    if answer == STDOUT:
        return "All that your program prints to `System.out`. Print anything else to `System.err`."
    return f"What your program writes to `{answer}`: a file, or a folder of part files."


def _libraries(manifest: JavaManifest) -> str:
    own = [f"`{library}`" for library in manifest.program.libraries]
    libraries = listed(["What `hadoop classpath` gives", *own])
    return f"{libraries}. Your own jars and build file are not used."
