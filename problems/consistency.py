"""Faults between keys of `problem.toml`, and between it and the problem's files."""

import re
from collections.abc import Iterator, Sequence

from core.results.report import Verdict
from core.text.display import listed
from problems.comparison import Comparison
from problems.criteria import checkers_of, criteria_of, given_criteria, needs_the_reference
from problems.criterion_faults import criterion_faults
from problems.dataset import Dataset
from problems.input_folders import input_paths, is_folder, plain_folder
from problems.key_errors import Key, fault, name_faults
from problems.key_types import FILE_PATTERN, SideFiles
from problems.manifest import Manifest, named_files
from problems.path_faults import data_file_faults, input_faults, missing_file, own_files_complaint
from problems.problem import MAX_STATEMENT, REFERENCE, STATEMENT, Problem
from problems.side_folders import (
    MAX_SIDE_FOLDER_FILES,
    side_folder_complaints,
    with_side_folders_listed,
)

_NOT_FILED = (Verdict.SKIPPED, Verdict.SYSTEM_ERROR, Verdict.CHECKS_PASSED)
FILED_VERDICTS = [each for each in Verdict if each not in _NOT_FILED]
"""The verdicts under which a solution may be filed."""


def inconsistencies(problem: Problem) -> Iterator[str]:
    """Finds every fault that keeps a problem from loading, once each key is right by itself."""
    manifest = problem.manifest
    as_opened = with_side_folders_listed(problem).manifest
    yield from as_opened.faults()
    yield from _side_folder_sizes(as_opened)
    yield from name_faults("dataset", [dataset.name for dataset in manifest.dataset])
    yield from _side_files(problem, ("side_files",), manifest.side_files, manifest.dataset)
    if manifest.validator:
        yield from missing_file(problem, ("validator",), manifest.validator)
    if manifest.compare.checker:
        yield from missing_file(problem, ("compare", "checker"), manifest.compare.checker)
    yield from _inexact_fields(("compare", "inexact"), manifest.compare)
    yield from criterion_faults(problem)
    for number, criterion in enumerate(criteria_of(manifest)):
        if criterion.compare:
            key = ("criterion", number, "compare", "inexact")
            yield from _inexact_fields(key, criterion.compare)
    for number, dataset in enumerate(manifest.dataset):
        yield from _dataset_files(problem, ("dataset", number), dataset)
    yield from _solutions(problem)
    yield from _statement(problem)


def reference_lacks(problem: Problem) -> list[str]:
    """Lists what must be added to the reference solution before it can run."""
    if problem.manifest.upload_rules.takes_whole_tree and not problem.reference:
        return ["a program"]
    manifest = problem.manifest
    scripts = manifest.solution_rules.roles
    if manifest.upload_rules.varying:
        scripts = [*manifest.scripts_needed(problem.reference), *manifest.supplied]
    return [script for script in scripts if f"{REFERENCE}/{script}" not in problem.files]


def _inexact_fields(key: Key, rules: Comparison) -> Iterator[str]:
    if rules.inexact is None:
        return
    if rules.checker:
        yield fault(key, "the checker judges in place of the comparison. Remove one of the two.")
    elif rules.tolerance is None:
        yield fault(key, "these fields need a tolerance. Set `compare.tolerance`, or remove this.")
    names = [each for each in rules.inexact if isinstance(each, str)]
    if names and rules.format == "text":
        yield fault(
            key,
            f"`{names[0]}` is a name, but the fields of text go by number, as in `[2, 3]`. "
            'For rows of JSON, set `compare.format = "json"`.',
        )


def _dataset_files(problem: Problem, key: Key, dataset: Dataset) -> Iterator[str]:
    if not dataset.input_names:
        yield fault(key, "it has no data. Give it an `input` or a `generator`.")
    for path in dataset.given_inputs.values():
        yield from input_faults(problem, (*key, "input"), path)
        yield from _secrets_in_folder(problem, (*key, "input"), dataset, path)
    if dataset.generator:
        yield from missing_file(problem, (*key, "generator", "script"), dataset.generator.script)
    if dataset.expected is not None:
        yield from data_file_faults(problem, (*key, "expected"), dataset.expected, is_gzip=False)
    yield from _side_files(problem, (*key, "side_files"), dataset.side_files, [dataset])


def _side_folder_sizes(manifest: Manifest) -> Iterator[str]:
    for number, dataset in enumerate(manifest.dataset):
        count = sum("/" in name for name in manifest.side_files_of(dataset))
        if count > MAX_SIDE_FOLDER_FILES:
            yield fault(
                ("dataset", number),
                f"its side folders hold {count:,} files, and may hold {MAX_SIDE_FOLDER_FILES}. "
                "Join some of them.",
            )


def _secrets_in_folder(problem: Problem, key: Key, dataset: Dataset, typed: str) -> Iterator[str]:
    """Finds a file that an input's folder would hand to students' programs, or to students."""
    if typed in problem.files:
        return
    secrets = _secrets(problem, dataset.visible)
    for secret, what in list(secrets.items()):
        if secret and plain_folder(secret).startswith(f"{plain_folder(typed)}/"):
            secrets |= dict.fromkeys(input_paths(secret, problem.files), what)  # a folder within
    for path in input_paths(typed, problem.files):
        if path in secrets:
            yield fault(
                key,
                f"every file of `{typed}` is input, but `{path}` is {secrets[path]}. "
                "Give the input a folder of its own.",
            )
            return


def secret_files(problem: Problem) -> dict[str, str]:
    """Says what each file is that a statement may not show, by its path."""
    solutions = [path for path in problem.files if path.startswith("solutions/")]
    found = dict.fromkeys(solutions, "part of a solution")
    for secret, what in _secrets(problem, from_students=True).items():
        if secret:
            folder = f"{plain_folder(secret)}/"
            found |= {path: what for path in problem.files if f"{path}/".startswith(folder)}
    return found


def _secrets(problem: Problem, from_students: bool) -> dict[str | None, str]:
    """Says what each file is that no program may read, or `from_students` that none may see."""
    manifest = problem.manifest
    secrets = {manifest.validator: "the validator"}
    for checker in checkers_of(manifest):
        secrets[checker] = "the checker"
    for each in manifest.dataset:
        if from_students and not each.visible:
            hidden = [*each.given_inputs.values(), *named_files(each.side_files).values()]
            secrets |= dict.fromkeys(hidden, f"part of the hidden dataset `{each.name}`")
        for path in (each.expected, *given_criteria(each).values()):
            secrets[path] = f"the expected output of `{each.name}`"
        if each.generator:
            secrets[each.generator.script] = f"the generator of `{each.name}`"
    return secrets


def _side_folder(problem: Problem, key: Key, typed: str, is_visible: bool) -> Iterator[str]:
    """Finds what keeps a folder from being a side file, such as a secret that lies in it."""
    if complaint := own_files_complaint(typed):
        yield fault(key, complaint)
        return
    yield from (fault(key, each) for each in side_folder_complaints(typed, problem.files))
    folder = plain_folder(typed)
    for secret, what in _secrets(problem, is_visible).items():
        if secret and plain_folder(secret).startswith(f"{folder}/"):
            yield fault(
                key,
                f"every file of `{typed}` is a side file, but `{secret}` is {what}. "
                "Give the side files a folder of their own.",
            )
            return


def _side_files(
    problem: Problem, key: Key, files: SideFiles, datasets: Sequence[Dataset]
) -> Iterator[str]:
    scripts = problem.manifest.solution_rules.roles
    for name, path in named_files(files).items():
        if is_folder(path, problem.files):
            faults = list(_side_folder(problem, key, path, any(each.visible for each in datasets)))
        else:
            faults = list(missing_file(problem, key, path))
        yield from faults
        if not faults and not re.fullmatch(FILE_PATTERN, name):
            yield fault(key, f"give `{name}` a name of letters, digits, dots, - and _.")
        if name in scripts:
            yield fault(key, f"`{name}` also names a script. Rename one of them.")


def _solutions(problem: Problem) -> Iterator[str]:
    manifest = problem.manifest
    unsolved = [
        f"`{each.name}`" for each in manifest.dataset if needs_the_reference(manifest, each)
    ]
    lacking = reference_lacks(problem)
    if not unsolved:  # the reference need not run, so only what it supplies must be there
        lacking = [script for script in lacking if script in manifest.supplied]
    if lacking:
        purpose = f"to make the expected output of {listed(unsolved)}" if unsolved else "to supply"
        yield f"{REFERENCE}/: add {listed(lacking)}, which the problem needs {purpose}."
    endings = manifest.upload_rules.language.endings
    for path in problem.files:
        if re.fullmatch(r"solutions/([^/]+/)?[^/]+", path) and path.endswith(endings):
            yield f"{path}: move it into a folder of its own, as solutions/VERDICT/NAME/."
    for verdict in sorted({folder.split("/")[1] for folder in problem.solution_folders}):
        if verdict not in FILED_VERDICTS:
            choices = listed([*FILED_VERDICTS], "or")
            yield f"solutions/{verdict}: this is not a verdict. Use {choices}."


def _statement(problem: Problem) -> Iterator[str]:
    if STATEMENT in problem.files and problem.files[STATEMENT].stat().st_size > MAX_STATEMENT:
        yield f"{STATEMENT} is over {MAX_STATEMENT >> 10} KB. Put data in a dataset."
    elif "\N{REPLACEMENT CHARACTER}" in problem.statement:
        yield f"{STATEMENT} is not UTF-8 text, so its letters would be wrong. Save it as UTF-8."
