"""Gives an uploaded file its part in a problem, and takes it away again."""

import re
from pathlib import PurePosixPath
from typing import Any

from portal.authoring.draft import Draft, assign
from portal.web.exceptions import FormError
from problems.manifest import SOLE_INPUT, Dataset, Manifest, named_files
from problems.problem import MANIFEST


def shared_paths(manifest: Manifest) -> set[str | None]:
    side_files = named_files(manifest.side_files).values()
    return {manifest.compare.checker, manifest.validator, *side_files}


def dataset_paths(dataset: Dataset) -> set[str | None]:
    paths = {dataset.expected, dataset.generator.script if dataset.generator else None}
    return paths | {*dataset.given_inputs.values(), *named_files(dataset.side_files).values()}


def used_paths(manifest: Manifest) -> set[str | None]:
    return shared_paths(manifest).union(*map(dataset_paths, manifest.dataset))


def attach(draft: Draft, table: Any, purpose: str, input_name: str, name: str, blob: str) -> None:
    """`table` is a dataset's, or the whole document. What the file replaces is removed."""
    used_before, plain = used_paths(draft.manifest), table.unwrap()
    name = re.sub(r"[^A-Za-z0-9._-]+", "_", PurePosixPath(name).name).lstrip(".-")[-100:] or "file"
    folder = "data" if table is draft.document else f"data/{plain['name']}"
    path, copies = f"{folder}/{name}", 1
    while draft.files.get(path, blob) != blob:
        copies += 1
        path = f"{folder}/{copies}/{name}"
    draft.files[path] = blob

    if purpose == "input":
        inputs = _inputs(plain) | {input_name.strip() or SOLE_INPUT: path}
        assign(table, "input", path if list(inputs) == [SOLE_INPUT] else inputs)
    elif purpose == "side":
        assign(table, "side_files", named_files(plain.get("side_files", ())) | {name: path})
    elif purpose in _KEYS:
        assign(table, _KEYS[purpose], path)
    else:
        raise FormError("Choose what the file is for.")
    drop_unused(draft, used_before)


_KEYS = {
    "expected": "expected",
    "generator": "generator.script",
    "checker": "compare.checker",
    "validator": "validator",
}


def drop_unused(draft: Draft, used_before: set[str | None]) -> None:
    for path in used_before - used_paths(draft.manifest) - {MANIFEST}:
        draft.files.pop(path or "", None)


def detach(draft: Draft, path: str) -> None:
    """Removes a file, and every mention of it."""
    if path == MANIFEST:
        raise FormError(f"Every problem needs its {MANIFEST}.")
    draft.files.pop(path, None)
    if draft.manifest.compare.checker == path:
        assign(draft.document, "compare.checker", None)
    if draft.manifest.validator == path:
        assign(draft.document, "validator", None)
    for table in (draft.document, *draft.document.get("dataset", [])):
        plain = table.unwrap()
        for key, named in (
            ("input", _inputs(plain)),
            ("side_files", named_files(plain.get("side_files", ()))),
        ):
            if path in named.values():
                assign(table, key, {name: p for name, p in named.items() if p != path} or None)
        if plain.get("expected") == path:
            assign(table, "expected", None)
        if plain.get("generator", {}).get("script") == path:
            assign(table, "generator", None)


def _inputs(dataset: dict[str, Any]) -> dict[str, str]:
    given = dataset.get("input", {})
    return {SOLE_INPUT: given} if isinstance(given, str) else dict(given)
