"""Adds files to a draft, and removes them. Each function commits, and returns what to say."""

from collections.abc import Callable, Sequence
from typing import Any

from core.jobs.limits import MB
from core.storage.blobs import digest_of
from core.text.display import listed
from core.uploads.left_out import explain, meant_as
from core.uploads.selection import select
from core.uploads.unpack import Source
from portal.authoring import shown
from portal.authoring.attachments import attach, detach
from portal.authoring.draft import Draft, assign_all
from portal.authoring.editor import ProblemEditor, guarding_unseen_files, refuse_if_changed
from portal.authoring.forms import AttachmentForm, RemoveFileForm, SolutionForm
from portal.authoring.manifest_fields import NEW_DATASET
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from problems.editor.fields import read_changes
from problems.manifest import Manifest

_ADDED_FILE = "Added the file to the draft."


def add_dataset(editor: ProblemEditor, form: AttachmentForm) -> str:
    """Adds a dataset, with its first file."""

    def new_dataset(draft: Draft) -> Any:
        dataset = draft.append("dataset")
        assign_all(dataset, read_changes(NEW_DATASET, form.typed, {}))
        return dataset

    _attach_upload(editor, "datasets", form, new_dataset)
    return "Added the dataset to the draft."


def add_dataset_file(editor: ProblemEditor, number: int, form: AttachmentForm) -> str:
    def its_dataset(draft: Draft) -> Any:
        found = editor.find(draft, "dataset", number, form.typed, "add_dataset_file")
        return draft.document["dataset"][found]

    _attach_upload(editor, "datasets", form, its_dataset)
    return _ADDED_FILE


def add_shared_file(editor: ProblemEditor, form: AttachmentForm) -> str:
    """Adds a file that serves every dataset."""
    _attach_upload(editor, "files", form, lambda draft: draft.document)
    return _ADDED_FILE


def _attach_upload(
    editor: ProblemEditor, section: str, form: AttachmentForm, table_of: Callable[[Draft], Any]
) -> None:
    """Stores the form's file, and names it in the table that `table_of` finds or makes."""

    def attach_to(draft: Draft, blob: str) -> None:
        attach(draft, table_of(draft), form.purpose, form.input_name, form.file.name, blob)

    # Tried on a copy of the draft, so that a file which would be refused is never stored.
    copy = editor.draft()
    with guarding_unseen_files(copy, form.typed):
        attach_to(copy, digest_of(b""))
    # Stored before the draft is locked, since gigabytes take a while.
    with form.file.open() as file:
        blob = editor.services.blobs.put_blocks(iter(lambda: file.read(MB), b""))
    with editor.editing(section, form.typed) as draft:
        attach_to(draft, blob)


def add_solution(editor: ProblemEditor, form: FormInput[SolutionForm]) -> str:
    """Adds a solution, or replaces the uploaded scripts of one that has the same name."""
    solution = form.validated()
    scripts = _solution_scripts(editor.draft().manifest, solution.files)
    folder = f"solutions/{solution.verdict}/{solution.name}"
    blobs = editor.services.blobs
    files = {f"{folder}/{script}": blobs.put(content) for script, content in scripts.items()}
    with editor.editing("solutions", form.typed) as draft:
        draft.files.update(files)
    return f"Saved `{solution.name}` to the draft."


def _solution_scripts(manifest: Manifest, sources: Sequence[Source]) -> dict[str, bytes]:
    """Names an upload's scripts as they will be in a solution's folder. Some may be missing."""
    rules = manifest.solution_rules
    repeated = manifest.editor_fields.repeated
    if repeated and not rules.roles and not rules.takes_whole_tree:
        raise FormError(f"Add a {repeated.key} first, so that the scripts have names to match.")
    selection = select(sources, rules)
    for role in selection.missing:
        if other := meant_as(role, selection.ignored):
            raise FormError(explain(other))
    if not rules.roles and not selection.names:
        raise FormError("None of these scripts can be used. Name them unlike the side files.")
    if selection.unclear_roles or not selection.names:
        wanted = listed([f"`{role}`" for role in selection.unclear_roles or rules.roles])
        raise FormError(f"It is not clear which file is {wanted}. Give them those names.")
    return selection.scripts


def remove_file(editor: ProblemEditor, section: str, form: FormInput[RemoveFileForm]) -> str:
    """Removes a file or a solution's folder, and every mention of it."""
    target = form.validated().path
    with editor.editing(section, form.typed) as draft:
        refuse_if_changed(form.typed, shown.files_below(draft, target))
        # A file that is missing is still mentioned in the manifest.
        for path in draft.paths_below(target) or [target]:
            detach(draft, path)
    return f"Removed `{target}` from the draft."
