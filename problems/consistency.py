"""Faults between keys of `problem.toml`, and between it and the problem's files."""

import re
from collections import Counter
from collections.abc import Iterator

from core.results.report import Verdict
from core.text.display import listed
from problems.key_errors import Key, fault, nearest
from problems.manifest import FILE_PATTERN, Comparison, Dataset, Manifest, SideFiles, named_files
from problems.path_faults import data_file_faults, missing_file
from problems.problem import MAX_STATEMENT, REFERENCE, STATEMENT, Problem
from problems.stage_faults import stage_faults

_NOT_FILED = (Verdict.SKIPPED, Verdict.SYSTEM_ERROR, Verdict.CHECKS_PASSED)
FILED_VERDICTS = [each for each in Verdict if each not in _NOT_FILED]


def inconsistencies(problem: Problem) -> Iterator[str]:
    manifest = problem.manifest
    yield from _names(manifest)
    yield from stage_faults(manifest)
    yield from _side_files(problem, ("side_files",), manifest.side_files)
    if manifest.validator:
        yield from missing_file(problem, ("validator",), manifest.validator)
    if manifest.compare.checker:
        yield from missing_file(problem, ("compare", "checker"), manifest.compare.checker)
    yield from _inexact_fields(manifest.compare)
    for number, dataset in enumerate(manifest.dataset):
        yield from _dataset_names(manifest, ("dataset", number), dataset)
        yield from _dataset_files(problem, ("dataset", number), dataset)
    yield from _solutions(problem)
    yield from _statement(problem)


def reference_lacks(problem: Problem) -> list[str]:
    scripts = [*problem.manifest.roles, *problem.manifest.supplied]
    return [script for script in scripts if f"{REFERENCE}/{script}" not in problem.files]


def _names(manifest: Manifest) -> Iterator[str]:
    datasets = [dataset.name for dataset in manifest.dataset]
    for table, names in (("stage", manifest.stage_names), ("dataset", datasets)):
        if not names:
            yield fault((table,), f"a problem needs at least one {table}. Add one.")
        for name, count in Counter(names).items():
            if count > 1:
                yield fault((table,), f"{count} are named `{name}`. Give each its own name.")
    roles = manifest.roles
    for script in manifest.rules.script:
        if script not in roles:
            advice = nearest(script, roles)
            yield fault(("rules", "script", script), f"no stage uses this script.{advice}")


def _inexact_fields(rules: Comparison) -> Iterator[str]:
    if rules.inexact is None:
        return
    key = ("compare", "inexact")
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


def _dataset_names(manifest: Manifest, key: Key, dataset: Dataset) -> Iterator[str]:
    names = Counter([*dataset.input_names, *manifest.stage_names])
    for name in dict.fromkeys(dataset.input_names):
        if names[name] > 1:
            yield fault((*key, "input"), f"`{name}` also names a stage or an input. Rename one.")
    scripts = [*manifest.roles, *manifest.supplied]
    for script in dataset.args:
        if script not in scripts:
            yield fault((*key, "args"), f"no stage uses {script}.{nearest(script, scripts)}")
    if dataset.threshold is not None and not any(stage.repeat for stage in manifest.stage):
        yield fault((*key, "threshold"), "no stage repeats. Remove it, or give a stage `repeat`.")


def _dataset_files(problem: Problem, key: Key, dataset: Dataset) -> Iterator[str]:
    if not dataset.input_names:
        yield fault(key, "it has no data. Give it an `input` or a `generator`.")
    for path in dataset.given_inputs.values():
        yield from data_file_faults(problem, (*key, "input"), path, path.endswith(".gz"))
    if dataset.generator:
        yield from missing_file(problem, (*key, "generator", "script"), dataset.generator.script)
    if dataset.expected is not None:
        yield from data_file_faults(problem, (*key, "expected"), dataset.expected, False)
    yield from _side_files(problem, (*key, "side_files"), dataset.side_files)


def _side_files(problem: Problem, key: Key, files: SideFiles) -> Iterator[str]:
    scripts = {*problem.manifest.roles, *problem.manifest.supplied}
    for name, path in named_files(files).items():
        if path not in problem.files:
            yield from missing_file(problem, key, path)
        elif not re.fullmatch(FILE_PATTERN, name):
            yield fault(key, f"give `{name}` a name of letters, digits, dots, - and _.")
        if name in scripts:
            yield fault(key, f"`{name}` also names a script. Rename one of them.")


def _solutions(problem: Problem) -> Iterator[str]:
    manifest = problem.manifest
    unsolved = [f"`{each.name}`" for each in manifest.dataset if each.expected is None]
    lacking = [each for each in reference_lacks(problem) if unsolved or each in manifest.supplied]
    if lacking:
        purpose = f"to make the expected output of {listed(unsolved)}" if unsolved else "to supply"
        yield f"{REFERENCE}/: add {listed(lacking)}, which the problem needs {purpose}."
    for path in problem.files:
        if re.fullmatch(r"solutions/([^/]+/)?[^/]+\.py", path):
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
