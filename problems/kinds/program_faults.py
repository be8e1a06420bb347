"""Finds faults between a `[program]` and the datasets that fill in its arguments."""

from collections.abc import Iterator, Sequence

from core.text.display import listed
from problems.dataset import SOLE_INPUT
from problems.key_errors import Key, fault, nearest
from problems.kinds.program import OUTPUT, STDOUT, Program, ProgramRules, meanings_for
from problems.kinds.values import DatasetWithValues, placeholders_in


def program_faults(program: Program, datasets: Sequence[DatasetWithValues]) -> Iterator[str]:
    # A dataset without data has a fault of its own, which says more.
    with_data = [dataset for dataset in datasets if dataset.input_names]
    for key, words in (("args", program.args), ("answer", [program.answer])):
        for name in placeholders_in(words):
            yield from _unfilled(("program", key), name, with_data)
    yield from _answer_faults(program, with_data)
    for number, dataset in enumerate(datasets):
        yield from _name_clashes(("dataset", number), dataset)


def rule_faults(rules: ProgramRules, sources: str) -> Iterator[str]:
    """Finds rules that only streaming scripts can have. `sources` names the kind's: "Java"."""
    for key, setting in (("shebang", rules.shebang), ("line_endings", rules.line_endings)):
        if setting != "off":
            yield fault(("rules", key), f"this means nothing to {sources} sources. Remove it.")
    if rules.script:
        yield fault(
            ("rules", "script"),
            f"students name their own {sources} files, so none has rules of its own. "
            "Use `rules.imports` and `rules.forbid`.",
        )


def _names_in(dataset: DatasetWithValues) -> list[str]:
    return list(meanings_for(dataset, dict.fromkeys(dataset.input_names, ""), ""))


def _unfilled(key: Key, name: str, datasets: Sequence[DatasetWithValues]) -> Iterator[str]:
    """Gives a fault if some dataset has nothing to put in the place of `{name}`."""
    lacking = [dataset for dataset in datasets if name not in _names_in(dataset)]
    if not lacking:
        return
    names = listed([f"`{dataset.name}`" for dataset in lacking])
    first = lacking[0]
    if name == SOLE_INPUT:
        example = ", ".join(f'"{{{each}}}"' for each in [*first.input_names, OUTPUT])
        yield fault(
            key,
            f"`{{input}}` stands for a dataset's only input, and there are several in {names}. "
            f"Name each: `args = [{example}]`.",
        )
    elif any(name in dataset.input_names for dataset in datasets):
        yield fault(key, f"`{{{name}}}` is not an input of {names}. Give every dataset that input.")
    elif len(lacking) < len(datasets):
        advice = f'Add `values = {{ {name} = "..." }}` there.'
        yield fault(key, f"`{{{name}}}` has no value in {names}. {advice}")
    else:
        known = _names_in(first)
        choices = listed([f"`{{{each}}}`" for each in known], "or")
        otherwise = f" Give each dataset a value for it, or use {choices}."
        advice = nearest(name, known, cutoff=70) or otherwise
        yield fault(key, f"`{{{name}}}` is neither an input nor a value of any dataset.{advice}")


def _answer_faults(program: Program, datasets: Sequence[DatasetWithValues]) -> Iterator[str]:
    key = ("program", "answer")
    names = placeholders_in([program.answer])
    inputs = {SOLE_INPUT, *(name for dataset in datasets for name in dataset.input_names)}
    if OUTPUT in names and OUTPUT not in placeholders_in(program.args):
        yield fault(
            key,
            "the answer is looked for at `{output}`, but `args` never tells the program that path. "
            f'Add "{{output}}" to `args`, or set `answer` to "{STDOUT}" or to a fixed path.',
        )
    elif (inputs - {OUTPUT}).intersection(names):
        yield fault(key, "no program can write to an input. Use `{output}`, or a fixed path.")
    elif ".." in program.answer.split("/") or not program.answer.strip("/. "):
        yield fault(key, "name a file or a folder of the program's own, without `..`.")


def _name_clashes(key: Key, dataset: DatasetWithValues) -> Iterator[str]:
    if OUTPUT in dataset.input_names:
        yield fault((*key, "input"), "`output` names the path that the program writes. Rename it.")
    for name in dict.fromkeys(dataset.input_names):
        if dataset.input_names.count(name) > 1:
            yield fault((*key, "input"), f"`{name}` also names a generated input. Rename one.")
    for name in dataset.values:
        if name == OUTPUT or name in dataset.input_names:
            yield fault((*key, "values"), f"`{name}` also names an input or the output. Rename it.")
