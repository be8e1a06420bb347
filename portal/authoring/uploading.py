"""Adds files to a draft, and removes them. Each function commits, and says what it did."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from core.jobs.limits import MB
from core.storage.blobs import digest_of
from core.text.display import listed
from core.uploads.unpack import Source
from portal.authoring import attachments, changes, file_names, shown
from portal.authoring.draft import Draft, assign_all
from portal.authoring.editing import SAVED, save_fields
from portal.authoring.editor import ProblemEditor, guarding_unseen_files, refuse_if_changed
from portal.authoring.file_parts import dataset_files, used_paths, uses_of_file
from portal.authoring.form_words import in_form_words
from portal.authoring.forms import AttachmentForm, RemoveFileForm
from portal.authoring.manifest_fields import new_dataset_fields
from portal.authoring.starting_text import starting_text
from portal.authoring.text_forms import text_forms
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from problems.editor.fields import read_changes

CHOOSE_A_FILE = "Choose a file, or name a new one to write in the page."
_ADDED_FILE = "Added the file to the draft."
_MAX_NAMED = 5


@dataclass(frozen=True)
class Done:
    """What to say, and the file to open if one was started for writing in the page."""

    message: str
    started: str | None = None


def add_dataset(editor: ProblemEditor, form: AttachmentForm) -> Done:
    """Adds a dataset, with its first file."""

    def new_dataset(draft: Draft) -> Any:
        fields = new_dataset_fields(draft.manifest)
        dataset = draft.append("dataset")
        assign_all(dataset, read_changes(fields, form.typed, {}))
        draft.change = f"added the dataset {draft.manifest.dataset[-1].name}"
        return dataset

    return _attach_upload(editor, "datasets", form, new_dataset, "Added the dataset to the draft.")


def change_dataset(editor: ProblemEditor, number: int, form: AttachmentForm, route: str) -> Done:
    """Does all that a dataset's panel holds, whichever of its buttons sent it to `route`."""
    is_for_a_file = route == "add_dataset_file"

    def its_dataset(draft: Draft) -> Any:
        found = editor.find(draft, "dataset", number, form.typed, route)
        text_form = text_forms(draft)[f"datasets/{found}"]
        if "name" in form.typed or not is_for_a_file:  # a program may send the file alone
            save_fields(draft, text_form, form.typed)
        if form.action == "earlier" and found > 0:
            draft.move_earlier("dataset", found)
            draft.note_change(f"moved {text_form.title} earlier")
            found -= 1
        return draft.document["dataset"][found]

    if form.action == "remove":
        return Done(_remove_dataset(editor, number, form))
    if form.has_file or is_for_a_file:
        return _attach_upload(editor, "datasets", form, its_dataset, _ADDED_FILE)
    with editor.editing("datasets", form.typed) as draft:
        its_dataset(draft)
    return Done(SAVED)


def _remove_dataset(editor: ProblemEditor, number: int, form: AttachmentForm) -> str:
    with editor.editing("datasets", form.typed) as draft:
        number = editor.find(draft, "dataset", number, form.typed, "change_dataset")
        text_form = text_forms(draft)[f"datasets/{number}"]
        refuse_if_changed(form.typed, text_form.values)
        changes.remove_dataset(number, draft)
        draft.change = f"removed {text_form.title}"
    return "Removed the dataset from the draft."


def add_shared_file(editor: ProblemEditor, form: AttachmentForm) -> Done:
    """Adds a file that serves every dataset."""
    return _attach_upload(editor, "files", form, lambda draft: draft.document, _ADDED_FILE)


def _attach_upload(
    editor: ProblemEditor,
    section: str,
    form: AttachmentForm,
    table_of: Callable[[Draft], Any],
    done: str,
) -> Done:
    """Stores the form's files, and names them in the table that `table_of` finds or makes."""
    copy = editor.draft()
    upload = _named_upload(form, copy.manifest.takes_subfolders)

    def attach_to(draft: Draft, blobs: dict[str, str]) -> str:
        table = table_of(draft)
        before = used_paths(draft)
        if upload.is_folder:
            path = attachments.attach_folder(draft, table, form.purpose, upload.name, blobs)
        else:
            ((name, blob),) = blobs.items()
            path = attachments.attach(draft, table, form.purpose, upload.name, name, blob)
        draft.remarks += upload.remarks
        note_replaced(draft, before - draft.files.keys(), is_started=bool(form.new_name))
        if not draft.change.startswith("added"):
            holder = "" if table is draft.document else f" to the dataset {table['name']}"
            draft.note_change(f"added {PurePosixPath(path).name}{holder}")
        return path

    # Tried on a copy of the draft, so that a file which would be refused is never stored.
    with in_form_words(editor.draft()), guarding_unseen_files(copy, form.typed):
        attach_to(copy, dict.fromkeys(upload.files, digest_of(b"not stored yet")))
    # Stored before the draft is locked, since gigabytes take a while.
    stored = {name: _store(editor, file) for name, file in upload.files.items()}
    with editor.editing(section, form.typed) as draft:
        path = attach_to(draft, stored)
    if form.new_name:
        return Done(draft.said(done), min(draft.paths_below(path)))
    return Done(draft.said(done))


def note_replaced(draft: Draft, paths: set[str], *, is_started: bool = False) -> None:
    """Says which files an upload has replaced. A new, empty file may replace none."""
    if not paths:
        return
    names = [f"`{PurePosixPath(path).name}`" for path in sorted(paths)]
    some = listed(names if len(names) <= _MAX_NAMED else [*names[:_MAX_NAMED], "others"])
    if is_started:
        raise FormError(f"A new file would replace {some}. Open that to edit it, or remove it.")
    draft.remarks.append(f"It replaces {some}, which Undo brings back.")


@dataclass(frozen=True)
class _Upload:
    """A form's files under the names that they are to have."""

    files: dict[str, Source]
    name: str
    """Of the input, or of the side folder."""
    is_folder: bool
    remarks: list[str]


def _named_upload(form: AttachmentForm, takes_subfolders: bool) -> _Upload:
    if not form.has_file:
        raise FormError(CHOOSE_A_FILE)
    if not form.purpose:
        raise FormError("Choose what the file is for, under “Use it as”.")
    text = starting_text(form.new_name, form.purpose)
    sources = form.file or [Source(form.new_name, io.BytesIO(text))]
    name = form.input_name.strip()
    is_side = form.purpose == "side"
    is_in_folder = "/" in sources[0].name.lstrip("./")
    can_be_folder = is_side or attachments.is_input(form.purpose)
    if len(sources) == 1 and not (can_be_folder and is_in_folder) and not (is_side and name):
        own = PurePosixPath(sources[0].name).name
        remarks = file_names.renaming_remarks({own: file_names.safe_name(own)}, is_side)
        return _Upload({own: sources[0]}, name, False, remarks)
    if not can_be_folder:
        raise FormError("Choose one file. Only an input can be several, or a folder of side files.")
    if not is_side:
        folder = file_names.input_folder(sources, takes_subfolders)
        return _Upload(folder.files, name, True, folder.remarks)
    folder = file_names.side_folder(sources)
    name = name or folder.name
    remarks = file_names.renaming_remarks({name: file_names.safe_name(name)}, is_side_file=True)
    return _Upload(folder.files, name, True, list(dict.fromkeys([*remarks, *folder.remarks])))


def _store(editor: ProblemEditor, source: Source) -> str:
    with source.open() as file:
        return editor.services.blobs.put_blocks(iter(lambda: file.read(MB), b""))


def remove_file(editor: ProblemEditor, section: str, sent: FormInput[RemoveFileForm]) -> str:
    """Takes a file from one dataset, or else removes it or a folder with every mention of it."""
    form = sent.validated()
    with editor.editing(section, sent.typed) as draft:
        refuse_if_changed(sent.typed, shown.files_below(draft, form.path))
        if form.dataset:
            return _remove_from_dataset(draft, form)
        users = _datasets_using(draft, form.path)
        if section == "datasets" and len(users) > 1:
            raise FormError(f"{listed(users)} use this file. Remove it from each on its own.")
        # A folder, and a file that is missing, are mentioned in the manifest too.
        for path in dict.fromkeys([*draft.paths_below(form.path), form.path]):
            attachments.detach(draft, path)
        is_solution = form.path.startswith("solutions/") and form.path.count("/") == 2
        what = f"the solution {PurePosixPath(form.path).name}" if is_solution else form.path
        draft.change = f"removed {what}"
    return f"Removed `{form.path}` from the draft{f', and from {listed(users)}' if users else ''}."


def _remove_from_dataset(draft: Draft, form: RemoveFileForm) -> str:
    for number, dataset in enumerate(draft.manifest.dataset):
        for file in dataset_files(dataset):
            if (dataset.name, file.key, file.path) == (form.dataset, form.part, form.path):
                attachments.detach_from_dataset(draft, number, file)
                name = PurePosixPath(file.path).name
                draft.change = f"removed {name} from the dataset {dataset.name}"
                done = f"Removed `{file.path}` from the dataset `{dataset.name}`."
                users = _datasets_using(draft, file.path)
                return f"{done} It is still used by {listed(users)}." if users else done
    raise FormError("That dataset was changed while you had it open, so nothing was removed.", 409)


def _datasets_using(draft: Draft, path: str) -> list[str]:
    return list(dict.fromkeys(f"`{name}`" for name, _ in uses_of_file(draft, path)))
