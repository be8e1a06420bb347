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
from portal.authoring.context import PREFIX, AtDesk, Desk, uploaded
from portal.authoring.draft import Draft
from portal.authoring.fields import apply
from portal.web.context import not_found
from portal.web.forms import FormError, uploaded_files
from problems.consistency import FILED_VERDICTS
from problems.loader import parse_manifest
from problems.manifest import NAME_PATTERN
from problems.problem import MANIFEST, reserved_names

router = APIRouter(prefix=PREFIX)
large_router = APIRouter(prefix=PREFIX)


@large_router.post("/datasets")
def add_dataset(desk: AtDesk) -> Response:
    def new_dataset(draft: Draft) -> Any:
        apply(forms.DATASET, desk.typed, dataset := draft.append("dataset"))
        return dataset

    return _attach(desk, "datasets", new_dataset, "Added the dataset to the draft.")


@large_router.post("/datasets/{number:int}/files")
def add_dataset_file(desk: AtDesk, number: int) -> Response:
    def dataset(draft: Draft) -> Any:
        place = desk.find(draft, "dataset", number, "/files")
        return draft.document["dataset"][place]

    return _attach(desk, "datasets", dataset, "Added the file to the draft.")


@large_router.post("/files")
def add_shared_file(desk: AtDesk) -> Response:
    return _attach(desk, "files", lambda draft: draft.document, "Added the file to the draft.")


def _attach(desk: Desk, section: str, table_of: Callable[[Draft], Any], success: str) -> Response:
    purpose, input_name = desk.typed.get("purpose", ""), desk.typed.get("input_name", "")
    file = uploaded(desk.form)

    def change(draft: Draft, blob: str) -> None:
        attach(draft, table_of(draft), purpose, input_name, file.filename or "", blob)

    # Tried on a copy of the draft, so that a file which would be refused is never stored.
    desk.apply(lambda draft: change(draft, digest_of(b"")), desk.draft())
    # Stored before the draft is locked, since gigabytes take a while.
    blob = desk.services.blobs.put_blocks(iter(lambda: file.file.read(MB), b""))
    return desk.save(section, lambda draft: change(draft, blob), success)


@router.post("/datasets/{number:int}")
def change_dataset(desk: AtDesk, number: int) -> Response:
    action = desk.typed.get("action")

    def change(draft: Draft) -> None:
        place = desk.find(draft, "dataset", number)
        datasets, used_before = draft.document["dataset"], used_paths(draft.manifest)
        table = datasets[place].unwrap()
        desk.refuse_if_stale(shown.dataset(table))
        if action == "remove":
            del datasets[place]
            drop_unused(draft, used_before)
        else:
            apply(forms.dataset_fields(table), desk.typed, datasets[place])
        if action == "earlier" and place:
            datasets.insert(place - 1, datasets.pop(place))

    if action == "remove":
        return desk.save("datasets", change, "Removed the dataset from the draft.")
    return desk.save("datasets", change)


@router.post("/solutions")
def add_solution(desk: AtDesk) -> Response:
    verdict, name = desk.typed.get("verdict"), "-".join(desk.typed.get("name", "").split())
    if verdict not in FILED_VERDICTS or not re.fullmatch(NAME_PATTERN, name):
        raise FormError("Choose a verdict, and give a name of letters, digits, - and _.")
    scripts = _uploaded_solution(desk)
    files = {
        f"solutions/{verdict}/{name}/{script}": desk.services.blobs.put(content)
        for script, content in scripts.items()
    }
    return desk.save(
        "solutions", lambda draft: draft.files.update(files), f"Saved `{name}` to the draft."
    )


def _uploaded_solution(desk: Desk) -> dict[str, bytes]:
    """Its scripts by their names in the solution's folder. It need not have one for every role."""
    manifest = desk.draft().manifest
    roles = [*manifest.roles, *manifest.supplied]
    if not roles:
        raise FormError("Add a stage first, so that the scripts have names to match.")
    sources = uploaded_files(desk.form.getlist("files"))
    selection = select(sources, roles, reserved_names(manifest))
    for role in roles:
        if role not in selection.chosen and (other := meant_as(role, selection.ignored)):
            raise FormError(explain(other))
    if selection.open or not selection.chosen:
        wanted = listed([f"`{role}`" for role in selection.open or roles])
        raise FormError(f"It is not clear which file is {wanted}. Give them those names.")
    return selection.scripts


@router.post("/{section}/remove")
def remove(desk: AtDesk, section: str) -> Response:
    """A file, or a solution's folder."""
    if section not in ("datasets", "solutions", "files"):
        raise not_found()
    target = desk.typed.get("path", "")

    def change(draft: Draft) -> None:
        desk.refuse_if_stale(shown.files_below(draft, target))
        # A file that is missing is still mentioned in the manifest.
        for path in draft.paths_below(target) or [target]:
            detach(draft, path)

    return desk.save(section, change, f"Removed `{target}` from the draft.")


@router.post("/manifest")
def save_manifest(desk: AtDesk) -> Response:
    def change(draft: Draft) -> None:
        desk.refuse_if_stale(shown.manifest(draft))
        text = desk.typed.get("manifest", "").replace("\r\n", "\n").encode()
        parse_manifest(text)
        draft.files[MANIFEST] = draft.blobs.put(text)

    return desk.save("files", change)


@router.get("/file/{path:path}")
def download(desk: AtDesk, path: str) -> Response:
    if path not in desk.problem.draft:
        raise not_found()
    blob = desk.services.blobs.path(desk.problem.draft[path])
    return FileResponse(blob, media_type="text/plain", filename=PurePosixPath(path).name)
