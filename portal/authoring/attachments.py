"""Gives an uploaded file its part in a problem, and takes it away again."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from core.uploads.unpack import Source
from portal.authoring.draft import Draft, assign
from portal.web.exceptions import FormError
from problems.criteria import criteria_of, given_criteria
from problems.dataset import SOLE_INPUT, Dataset
from problems.editor.fields import Table
from problems.input_folders import folder_complaints, is_read, plain_folder
from problems.manifest import Manifest, named_files
from problems.problem import MANIFEST

_MAX_NAME = 100
_KEY_BY_PURPOSE = {
    "expected": "expected",
    "generator": "generator.script",
    "checker": "compare.checker",
    "validator": "validator",
}


def shared_files(manifest: Manifest) -> dict[str, str]:
    """Says what each file that serves every dataset is for, by its path."""
    purposes = dict.fromkeys(named_files(manifest.side_files).values(), "side file")
    if manifest.validator:
        purposes[manifest.validator] = "validator"
    if manifest.compare.checker:
        purposes[manifest.compare.checker] = "checker"
    for criterion in criteria_of(manifest):
        if criterion.checker:
            purposes[criterion.checker] = f"checker of {criterion.name}"
    return purposes


def dataset_files(dataset: Dataset) -> list[tuple[str, str]]:
    """Lists a dataset's own files: the path of each, and what it is for or its input's name."""
    files = [(path, name) for name, path in dataset.given_inputs.items()]
    if dataset.generator:
        files.append((dataset.generator.script, "generator"))
    files += [(path, "side file") for path in named_files(dataset.side_files).values()]
    if dataset.expected:
        files.append((dataset.expected, "expected"))
    files += [(path, f"expected for {name}") for name, path in given_criteria(dataset).items()]
    return files


def criterion_purposes(manifest: Manifest, purpose: str) -> list[tuple[str, str]]:
    """Lists the choices that make a file a criterion's `expected` or `checker`, with labels."""
    label = "What is expected for" if purpose == "expected" else "A checker for"
    return [(f"{purpose}:{each.name}", f"{label} {each.name}") for each in criteria_of(manifest)]


def used_paths(draft: Draft) -> set[str]:
    """Gives the path of every file that the manifest names, by itself or by its folder."""
    manifest = draft.manifest
    of_datasets = [path for dataset in manifest.dataset for path, _ in dataset_files(dataset)]
    named = [*shared_files(manifest), *of_datasets]
    return {path for each in named for path in draft.paths_below(each)}


def attach(draft: Draft, table: Any, purpose: str, input_name: str, name: str, blob: str) -> None:
    """Adds a file to a dataset's table or to the whole document, and removes what it replaces."""
    used_before = used_paths(draft)
    values = table.unwrap()
    name = _safe_name(name)
    path = _free_path(draft, _folder_for(draft, table), name, blob)
    draft.files[path] = blob

    if purpose == "input":
        _set_input(table, input_name, path)
    elif purpose == "side":
        assign(table, "side_files", _side_files(values) | {name: path})
    elif purpose in _KEY_BY_PURPOSE:
        assign(table, _KEY_BY_PURPOSE[purpose], path)
    else:
        _attach_to_criterion(draft, table, purpose, path)
    drop_unused(draft, used_before)


def _attach_to_criterion(draft: Draft, table: Any, purpose: str, path: str) -> None:
    sort, _, name = purpose.partition(":")
    names = [each.get("name") for each in draft.tables("criterion")]
    if name not in names or sort != ("checker" if table is draft.document else "expected"):
        raise FormError("Choose what the file is for.")
    if sort == "checker":
        assign(draft.document["criterion"][names.index(name)], "compare.checker", path)
    else:
        assign(table, f"criteria.{name}.expected", path)


def files_of_folder(uploads: Sequence[Source], purpose: str) -> dict[str, Source]:
    """Names the files of a folder. An input's is without those that Hadoop would skip."""
    if purpose not in ("input", "side"):
        raise FormError("Choose one file. Only an input can be several, or a folder of side files.")
    files: dict[str, Source] = {}
    for upload in uploads:
        name = _safe_name(upload.name)
        if purpose == "input":
            if not is_read(PurePosixPath(upload.name).name):
                continue
            name = name.lstrip("_") or "file"
        if name in files:
            raise FormError(f"Two of these files would be called `{name}`. Rename one.")
        files[name] = upload
    for complaint in folder_complaints("This folder", list(files)):
        raise FormError(complaint.replace("`This folder`", "This folder"))
    return files


def attach_folder(
    draft: Draft, table: Any, purpose: str, input_name: str, blobs: Mapping[str, str]
) -> None:
    """Makes files, by their names, one input or a side folder, and removes what that replaces."""
    if purpose == "side" and not input_name.strip():
        raise FormError("Give the folder the name by which scripts open it, such as `words`.")
    used_before = used_paths(draft)
    name = _safe_name(input_name.strip() or SOLE_INPUT)
    folder = _free_path(draft, _folder_for(draft, table), name, blob=None)
    draft.files.update({f"{folder}/{file}": blob for file, blob in blobs.items()})
    if purpose == "side":
        assign(table, "side_files", _side_files(table.unwrap()) | {name: folder})
    else:
        _set_input(table, input_name, folder)
    drop_unused(draft, used_before)


def _set_input(table: Any, input_name: str, path: str) -> None:
    inputs = _inputs(table.unwrap()) | {input_name.strip() or SOLE_INPUT: path}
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
    for path in used_before - used_paths(draft) - {MANIFEST}:
        draft.files.pop(path, None)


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


def _safe_name(uploaded_name: str) -> str:
    """Makes a plain file name of an upload's. A long one keeps its end, for the extension."""
    name = re.sub(r"[^A-Za-z0-9._-]+", "_", PurePosixPath(uploaded_name).name)
    return name.lstrip(".-")[-_MAX_NAME:] or "file"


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
