"""Gives an uploaded file its part in a problem, and takes it away again."""

import re
from collections.abc import Mapping
from typing import Any

from portal.authoring.draft import Draft, assign
from portal.authoring.file_names import safe_name
from portal.authoring.file_parts import DatasetFile, used_paths
from portal.web.exceptions import FormError
from problems.dataset import SOLE_INPUT
from problems.editor.fields import Table
from problems.input_folders import plain_folder
from problems.key_types import NAME_PATTERN
from problems.manifest import named_files
from problems.problem import MANIFEST, STATEMENT

REPLACE = "replace:"
"""How the purpose begins of a file that takes an input's place. The input's name follows."""
_KEY_BY_PURPOSE = {
    "expected": "expected",
    "generator": "generator.script",
    "checker": "compare.checker",
    "validator": "validator",
}


def attach(draft: Draft, table: Any, purpose: str, input_name: str, name: str, blob: str) -> str:
    """Adds a file to a dataset's table or to the whole document, and returns its path.

    A file that it replaces is removed, unless something else uses that.
    """
    used_before = used_paths(draft)
    name = safe_name(name)
    path = _free_path(draft, _folder_for(draft, table), name, blob)
    draft.files[path] = blob
    is_shared = table is draft.document

    if is_input(purpose) and not is_shared:
        _set_input(table, _input_name(table, purpose, input_name), path)
    elif purpose == "side":
        assign(table, "side_files", _side_files(table.unwrap()) | {name: path})
    elif purpose in (("checker", "validator") if is_shared else ("expected", "generator")):
        assign(table, _KEY_BY_PURPOSE[purpose], path)
    else:
        _attach_to_criterion(draft, table, purpose, path)
    drop_unused(draft, used_before)
    return path


def is_input(purpose: str) -> bool:
    return purpose == "input" or purpose.startswith(REPLACE)


def _attach_to_criterion(draft: Draft, table: Any, purpose: str, path: str) -> None:
    sort, _, name = purpose.partition(":")
    names = [each.get("name") for each in draft.tables("criterion")]
    if name not in names or sort != ("checker" if table is draft.document else "expected"):
        raise FormError("Choose what the file is for, under “Use it as”.")
    if sort == "checker":
        assign(draft.document["criterion"][names.index(name)], "compare.checker", path)
    else:
        assign(table, f"criteria.{name}.expected", path)


def attach_folder(
    draft: Draft, table: Any, purpose: str, name: str, blobs: Mapping[str, str]
) -> str:
    """Makes files, by their paths, one input or a side folder, and returns the folder's path."""
    if purpose == "side" and not name:
        raise FormError("Give the folder the name by which scripts open it, such as `words`.")
    if purpose != "side" and table is draft.document:
        raise FormError("Choose what the files are for, under “Use it as”.")
    used_before = used_paths(draft)
    name = safe_name(name) if purpose == "side" else _input_name(table, purpose, name)
    folder = _free_path(draft, _folder_for(draft, table), name, blob=None)
    draft.files.update({f"{folder}/{file}": blob for file, blob in blobs.items()})
    if purpose == "side":
        assign(table, "side_files", _side_files(table.unwrap()) | {name: folder})
    else:
        _set_input(table, name, folder)
    drop_unused(draft, used_before)
    return folder


def _input_name(table: Any, purpose: str, typed_name: str) -> str:
    """Names the input that a file is to be. It replaces one only if its purpose says so."""
    values = table.unwrap()
    inputs = _inputs(values)
    if purpose.startswith(REPLACE):
        if purpose.removeprefix(REPLACE) not in inputs:
            raise FormError("The dataset has no such input any more. Choose again.")
        return purpose.removeprefix(REPLACE)
    name = typed_name.strip() or SOLE_INPUT
    if not re.fullmatch(NAME_PATTERN, name):
        raise FormError("“Input’s name” should be a name of letters, digits, - and _.")
    generated = values["generator"].get("inputs", [SOLE_INPUT]) if "generator" in values else []
    if name in inputs or name in generated:
        instead = "choose that under “Use it as”" if name in inputs else "remove the generator"
        raise FormError(
            f"The dataset has an input `{name}` already. To add another, give it a name of its "
            f"own under “Input’s name”. To replace it, {instead}."
        )
    return name


def _set_input(table: Any, name: str, path: str) -> None:
    inputs = _inputs(table.unwrap()) | {name: path}
    assign(table, "input", path if list(inputs) == [SOLE_INPUT] else inputs)


def _folder_for(draft: Draft, table: Any) -> str:
    """Finds the folder for a table's files. It lies in no input or side folder, to join it."""
    named = [
        plain_folder(path)
        for each in [draft.table, *draft.tables("dataset")]
        for path in [*_inputs(each).values(), *_side_files(each).values()]
    ]
    folder = "data" if table is draft.document else f"data/{table['name']}"
    while any(f"{folder}/".startswith(f"{path}/") for path in named):
        folder = f"more-{folder}"
    return folder


def drop_unused(draft: Draft, used_before: set[str]) -> None:
    """Removes the files that the manifest named before a change, and does not name after it."""
    for path in used_before - used_paths(draft) - {MANIFEST, STATEMENT}:
        if not path.startswith("solutions/"):  # those have a use that no key names
            draft.files.pop(path, None)


def detach_from_dataset(draft: Draft, number: int, file: DatasetFile) -> None:
    """Takes a file's part in one dataset away. The file stays if anything else uses it."""
    used_before = used_paths(draft)
    table = draft.document["dataset"][number]
    sort, _, name = file.key.partition(":")
    if sort in ("input", "side"):
        paths = (_inputs if sort == "input" else _side_files)(table.unwrap())
        del paths[name]
        assign(table, "input" if sort == "input" else "side_files", paths or None)
    else:
        assign(table, f"criteria.{name}.expected" if name else sort, None)
    drop_unused(draft, used_before)


def detach(draft: Draft, path: str) -> None:
    """Removes a file, and every mention of it."""
    if path == MANIFEST:
        raise FormError(f"Every problem needs its {MANIFEST}.")
    draft.files.pop(path, None)
    if draft.manifest.compare.checker == path:
        assign(draft.document, "compare.checker", None)
    if draft.manifest.validator == path:
        assign(draft.document, "validator", None)
    for criterion in draft.document.get("criterion", []):
        if criterion.get("compare", {}).get("checker") == path:
            assign(criterion, "compare.checker", None)
    for table in (draft.document, *draft.document.get("dataset", [])):
        _remove_mentions(table, path)


def _remove_mentions(table: Any, path: str) -> None:
    values = table.unwrap()
    for key, paths in (("input", _inputs(values)), ("side_files", _side_files(values))):
        if path in paths.values():
            others = {name: other for name, other in paths.items() if other != path}
            assign(table, key, others or None)
    if values.get("expected") == path:
        assign(table, "expected", None)
    for name, settings in values.get("criteria", {}).items():
        if settings.get("expected") == path:
            assign(table, f"criteria.{name}.expected", None)
    if values.get("generator", {}).get("script") == path:
        assign(table, "generator", None)


def _free_path(draft: Draft, folder: str, name: str, blob: str | None) -> str:
    """Finds a path that no different file has. Scripts may see the name, so a folder is added."""
    path = f"{folder}/{name}"
    copies = 1
    while draft.paths_below(path) and (blob is None or draft.files.get(path) != blob):
        copies += 1
        path = f"{folder}/{copies}/{name}"
    return path


def _inputs(dataset: Table) -> dict[str, str]:
    given = dataset.get("input", {})
    return {SOLE_INPUT: given} if isinstance(given, str) else dict(given)


def _side_files(table: Table) -> dict[str, str]:
    return named_files(table.get("side_files", ()))
