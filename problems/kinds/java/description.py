"""What pages say of a Java problem: what `main` is given, and where its answer must be."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.text.display import listed
from problems.description import Box, Fact, Flow, JobDescription, Note, Variations, Wording
from problems.editor.field_types import COMMAND_LINE
from problems.kinds.program import OUTPUT, STDOUT
from problems.kinds.values import placeholders_in
from problems.manifest import SOLE_INPUT

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.java.manifest import JavaManifest

_FOR_STREAMING = "this is for streaming problems."
_MISPLACED_KEYS = {
    "stage": f"{_FOR_STREAMING} A Java program builds its own jobs. Describe it in `[program]`.",
    "helpers": f"{_FOR_STREAMING} A Java program may have any files. Remove it.",
    "dataset.args": f"{_FOR_STREAMING} Give the dataset `values`, and use them in `program.args`.",
    "dataset.threshold": f"{_FOR_STREAMING} Pass it as one of the dataset's `values`.",
    "values": "put this in each `[[dataset]]`.",
    "program.values": "put this in each `[[dataset]]`.",
    **dict.fromkeys(("args", "answer", "main", "libraries"), "put this under `[program]`."),
}

WORDING = Wording(
    kind_label="Java MapReduce: a whole program with a main",
    job_heading="How your program is run",
    file_noun="file",
    everything_importable="The JDK, Hadoop and the libraries below",
    files_to_check="YOUR_PROJECT",
    automatic_order="Automatic: as expected, but any order passes from several reducers.",
    restrictions="That is for all its jobs together. No network or child processes.",
    misplaced_keys=_MISPLACED_KEYS,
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
    names = manifest.dataset[0].input_names if manifest.dataset else [SOLE_INPUT]
    command_line = COMMAND_LINE.show(program.args)
    call = Box("your program", f"{program.main or 'main'} {command_line}".strip())
    if program.answer == STDOUT:
        answer = Box("answer", "standard output", is_data=True)
    else:
        answer = Box("answer", program.answer, True, [Note("a file, or part files")])
    inputs = [[Box("dataset", name, is_data=True)] for name in names]
    facts = [
        Fact("Main class", _main_class(manifest)),
        Fact("Arguments", _arguments(manifest, names)),
        Fact("Answer", _answer(manifest)),
        Fact("Libraries", _libraries(manifest)),
    ]
    return JobDescription([Flow(inputs, [call, answer])], facts=facts)


def _main_class(manifest: JavaManifest) -> str:
    main = manifest.program.main
    if main is None:
        return "Any class with a `main`. If several have one, you are asked which to run."
    return f"`{main}`." if "." in main else f"`{main}`, in any package."


def _arguments(manifest: JavaManifest, inputs: list[str]) -> str:
    """Says which argument is which, and what each name in braces stands for."""
    args = manifest.program.args
    if not args:
        return "None."
    places = [f"`args[{number}]` is `{word}`" for number, word in enumerate(args)]
    sentences = [f"{listed(places)}."]
    names = placeholders_in(args)
    has_value = {name for dataset in manifest.dataset for name in dataset.values}
    values = [f"`{{{name}}}`" for name in names if name in has_value and name not in inputs]
    paths = [f"`{{{name}}}`" for name in names if name != OUTPUT and f"`{{{name}}}`" not in values]
    if paths:
        meaning = "is the input’s path" if len(paths) == 1 else "are the inputs’ paths"
        sentences.append(f"{listed(paths)} {meaning}.")
    if values:
        sentences.append(f"Each dataset has its own {listed(values)}.")
    if OUTPUT in names:
        sentences.append("`{output}` is a path that does not exist yet.")
    return " ".join(sentences)


def _answer(manifest: JavaManifest) -> str:
    answer = manifest.program.answer
    if answer == STDOUT:
        return "All that your program prints to `System.out`. Print anything else to `System.err`."
    return f"What your program writes to `{answer}`: a file, or a folder of part files."


def _libraries(manifest: JavaManifest) -> str:
    own = [f"`{library}`" for library in manifest.program.libraries]
    libraries = listed(["What `hadoop classpath` gives", *own])
    return f"{libraries}. Your own jars and build file are not used."
