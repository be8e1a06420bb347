"""The pages that edit datasets, solutions and other files."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from core.jobs.limits import MB
from core.storage.blobs import digest_of
from core.text.display import listed
from core.uploads.left_out import explain, meant_as
from core.uploads.selection import select
from portal.authoring import forms, shown
from portal.authoring.attachments import attach, detach, drop_unused, used_paths
from portal.authoring.context import Editor, ProblemEditor
from portal.authoring.draft import Draft
from portal.authoring.fields import apply
from portal.web.exceptions import FormError, NotFoundError
from portal.web.paths import PATHS
from portal.web.raw_forms import uploaded, uploaded_files
from problems.consistency import FILED_VERDICTS
from problems.loader import parse_manifest
from problems.manifest import NAME_PATTERN
from problems.problem import MANIFEST

router = APIRouter()
large_router = APIRouter()


@large_router.post(PATHS["editor_datasets"])
def add_dataset(editor: Editor) -> Response:
    def new_dataset(draft: Draft) -> Any:
        apply(forms.DATASET, editor.typed, dataset := draft.append("dataset"))
        return dataset

    return _attach(editor, "datasets", new_dataset, "Added the dataset to the draft.")


@large_router.post(PATHS["add_dataset_file"])
def add_dataset_file(editor: Editor, number: int) -> Response:
    def dataset(draft: Draft) -> Any:
        place = editor.find(draft, "dataset", number, "/files")
        return draft.document["dataset"][place]

    return _attach(editor, "datasets", dataset, "Added the file to the draft.")


@large_router.post(PATHS["editor_files"])
def add_shared_file(editor: Editor) -> Response:
    return _attach(editor, "files", lambda draft: draft.document, "Added the file to the draft.")


def _attach(
    editor: ProblemEditor, section: str, table_of: Callable[[Draft], Any], success: str
) -> Response:
    purpose, input_name = editor.typed.get("purpose", ""), editor.typed.get("input_name", "")
    file = uploaded(editor.form)

    def change(draft: Draft, blob: str) -> None:
        attach(draft, table_of(draft), purpose, input_name, file.filename or "", blob)

    # Tried on a copy of the draft, so that a file which would be refused is never stored.
    editor.apply(lambda draft: change(draft, digest_of(b"")), editor.draft())
    # Stored before the draft is locked, since gigabytes take a while.
    blob = editor.services.blobs.put_blocks(iter(lambda: file.file.read(MB), b""))
    return editor.save(section, lambda draft: change(draft, blob), success)


@router.post(PATHS["change_dataset"])
def change_dataset(editor: Editor, number: int) -> Response:
    action = editor.typed.get("action")

    def change(draft: Draft) -> None:
        place = editor.find(draft, "dataset", number)
        datasets, used_before = draft.document["dataset"], used_paths(draft.manifest)
        table = datasets[place].unwrap()
        editor.refuse_if_stale(shown.dataset(table))
        if action == "remove":
            del datasets[place]
            drop_unused(draft, used_before)
        else:
            apply(forms.dataset_fields(table), editor.typed, datasets[place])
        if action == "earlier" and place:
            datasets.insert(place - 1, datasets.pop(place))

    if action == "remove":
        return editor.save("datasets", change, "Removed the dataset from the draft.")
    return editor.save("datasets", change)


@router.post(PATHS["editor_solutions"])
def add_solution(editor: Editor) -> Response:
    verdict, name = editor.typed.get("verdict"), "-".join(editor.typed.get("name", "").split())
    if verdict not in FILED_VERDICTS or not re.fullmatch(NAME_PATTERN, name):
        raise FormError("Choose a verdict, and give a name of letters, digits, - and _.")
    scripts = _uploaded_solution(editor)
    files = {
        f"solutions/{verdict}/{name}/{script}": editor.services.blobs.put(content)
        for script, content in scripts.items()
    }
    return editor.save(
        "solutions", lambda draft: draft.files.update(files), f"Saved `{name}` to the draft."
    )


def _uploaded_solution(editor: ProblemEditor) -> dict[str, bytes]:
    """Its scripts by their names in the solution's folder. It need not have one for every role."""
    manifest = editor.draft().manifest
    rules = manifest.solution_rules
    roles = rules.roles
    if not roles and not rules.takes_whole_tree:
        raise FormError("Add a stage first, so that the scripts have names to match.")
    sources = uploaded_files(editor.form.getlist("files"))
    selection = select(sources, rules)
    for role in roles:
        if role not in selection.chosen and (other := meant_as(role, selection.ignored)):
            raise FormError(explain(other))
    if selection.open or not selection.names:
        wanted = listed([f"`{role}`" for role in selection.open or roles])
        raise FormError(f"It is not clear which file is {wanted}. Give them those names.")
    return selection.scripts


@router.post(PATHS["remove_draft_file"])
def remove(editor: Editor, section: str) -> Response:
    """A file, or a solution's folder."""
    if section not in ("datasets", "solutions", "files"):
        raise NotFoundError
    target = editor.typed.get("path", "")

    def change(draft: Draft) -> None:
        editor.refuse_if_stale(shown.files_below(draft, target))
        # A file that is missing is still mentioned in the manifest.
        for path in draft.paths_below(target) or [target]:
            detach(draft, path)

    return editor.save(section, change, f"Removed `{target}` from the draft.")


@router.post(PATHS["save_manifest"])
def save_manifest(editor: Editor) -> Response:
    def change(draft: Draft) -> None:
        editor.refuse_if_stale(shown.manifest(draft))
        text = editor.typed.get("manifest", "").replace("\r\n", "\n").encode()
        parse_manifest(text)
        draft.files[MANIFEST] = draft.blobs.put(text)

    return editor.save("files", change)


@router.get(PATHS["download_draft_file"])
def download(editor: Editor, path: str) -> Response:
    if path not in editor.problem.draft:
        raise NotFoundError
    blob = editor.services.blobs.path(editor.problem.draft[path])
    return FileResponse(blob, media_type="text/plain", filename=PurePosixPath(path).name)
