"""What pages and faults say of every kind whose submission is a whole program."""

from collections.abc import Sequence

from core.text.display import listed
from problems.dataset import SOLE_INPUT
from problems.description import Box, Flow, Note
from problems.kinds.program import OUTPUT, STDOUT, Program
from problems.kinds.values import DatasetWithValues, placeholders_in

_FOR_STREAMING = "this is for streaming problems."


def misplaced_keys(kind: str, *program_keys: str) -> dict[str, str]:
    """Words the advice for keys that belong elsewhere. `program_keys` are the kind's own."""
    in_program = ("args", "answer", "main", "libraries", *program_keys)
    own_jobs = f"A {kind} program builds its own jobs. Describe it in `[program]`."
    as_values = "Give the dataset `values`, and use them in `program.args`."
    return {
        "stage": f"{_FOR_STREAMING} {own_jobs}",
        "helpers": f"{_FOR_STREAMING} A {kind} program may have any files. Remove it.",
        "dataset.args": f"{_FOR_STREAMING} {as_values}",
        "dataset.threshold": f"{_FOR_STREAMING} Pass it as one of the dataset's `values`.",
        "values": "put this in each `[[dataset]]`.",
        "program.values": "put this in each `[[dataset]]`.",
        **dict.fromkeys(in_program, "put this under `[program]`."),
    }


def draw_program(program: Program, datasets: Sequence[DatasetWithValues], call: str) -> Flow:
    """Draws the inputs, the call of the program and its answer."""
    if program.answer == STDOUT:
        answer = Box("answer", "standard output", is_data=True)
    else:
        answer = Box("answer", program.answer, True, [Note("a file, or part files")])
    inputs = [[Box("dataset", name, is_data=True)] for name in _input_names(datasets)]
    return Flow(inputs, [Box("your program", call), answer])


def describe_arguments(
    program: Program, datasets: Sequence[DatasetWithValues], array: str, first: int
) -> str:
    """Says which argument is which, counted from `array[first]`, and what each name stands for."""
    if not program.args:
        return "None."
    places = [f"`{array}[{number}]` is `{word}`" for number, word in enumerate(program.args, first)]
    sentences = [f"{listed(places)}."]
    names = placeholders_in(program.args)
    inputs = _input_names(datasets)
    has_value = {name for dataset in datasets for name in dataset.values}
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


def _input_names(datasets: Sequence[DatasetWithValues]) -> list[str]:
    return datasets[0].input_names if datasets else [SOLE_INPUT]
