"""The pages that edit datasets, solutions and other files."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from core.blobs import digest_of
from core.display import listed
from core.limits import MB
from core.uploads.left_out import explain, meant_as
from core.uploads.selection import select
from portal.authoring import forms
from portal.authoring.attachments import attach, detach, drop_unused, used_paths
from portal.authoring.context import PREFIX, AtDesk, Desk, Refusal, item, uploaded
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

    return _attach(desk, "datasets", new_dataset)


@large_router.post("/datasets/{number:int}/files")
def add_dataset_file(desk: AtDesk, number: int) -> Response:
    return _attach(desk, "datasets", lambda draft: item(draft, "dataset", number, desk.typed))


@large_router.post("/files")
def add_shared_file(desk: AtDesk) -> Response:
    return _attach(desk, "files", lambda draft: draft.document)


def _attach(desk: Desk, section: str, table_of: Callable[[Draft], Any]) -> Response:
    purpose, input_name = desk.typed.get("purpose", ""), desk.typed.get("input_name", "")

    def change(draft: Draft, blob: str) -> None:
        attach(draft, table_of(draft), purpose, input_name, file.filename or "", blob)

    try:
        file = uploaded(desk.form)
        # Tried on a copy of the draft, so that a file which would be refused is never stored.
        change(desk.draft(), digest_of(b""))
    except Refusal as error:
        return desk.page(section, error)
    # Stored before the draft is locked, since gigabytes take a while.
    blob = desk.services.blobs.put_blocks(iter(lambda: file.file.read(MB), b""))
    return desk.save(section, lambda draft: change(draft, blob))


@router.post("/datasets/{number:int}")
def change_dataset(desk: AtDesk, number: int) -> Response:
    def change(draft: Draft) -> None:
        dataset, action = item(draft, "dataset", number, desk.typed), desk.typed.get("action")
        datasets, used_before = draft.document["dataset"], used_paths(draft.manifest)
        if action == "remove":
            del datasets[number]
            drop_unused(draft, used_before)
        elif action == "earlier" and number:
            datasets.insert(number - 1, datasets.pop(number))
        else:
            generator = forms.GENERATOR if "generator" in dataset else ()
            apply([*forms.DATASET, *forms.DATASET_OPTIONS, *generator], desk.typed, dataset)

    return desk.save("datasets", change)


@router.post("/solutions")
def add_solution(desk: AtDesk) -> Response:
    verdict, name = desk.typed.get("verdict"), "-".join(desk.typed.get("name", "").split())
    try:
        if verdict not in FILED_VERDICTS or not re.fullmatch(NAME_PATTERN, name):
            raise FormError("Choose a verdict, and give a name of letters, digits, - and _.")
        scripts = _uploaded_solution(desk)
    except Refusal as error:
        return desk.page("solutions", error)
    files = {
        f"solutions/{verdict}/{name}/{script}": desk.services.blobs.put(content)
        for script, content in scripts.items()
    }
    return desk.save("solutions", lambda draft: draft.files.update(files))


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
        for path in [path for path in draft.files if f"{path}/".startswith(f"{target}/")]:
            detach(draft, path)

    return desk.save(section, change)


@router.post("/manifest")
def save_manifest(desk: AtDesk) -> Response:
    def change(draft: Draft) -> None:
        if desk.typed.get("of") != draft.files[MANIFEST]:
            raise FormError(
                f"{MANIFEST} was changed in another window. Save again to replace that."
            )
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
