"""Adds files to a draft, and removes them. Each function commits, and returns what to say."""

from collections.abc import Callable, Sequence
from typing import Any

from core.jobs.limits import MB
from core.storage.blobs import digest_of
from core.text.display import listed
from core.uploads.left_out import explain, meant_as
from core.uploads.selection import Selection, select
from core.uploads.unpack import Source
from portal.authoring import shown
from portal.authoring.attachments import attach, attach_folder, detach, files_of_folder
from portal.authoring.draft import Draft, assign_all
from portal.authoring.editor import ProblemEditor, guarding_unseen_files, refuse_if_changed
from portal.authoring.forms import AttachmentForm, RemoveFileForm, SolutionForm
from portal.authoring.manifest_fields import new_dataset_fields
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from problems.editor.fields import read_changes
from problems.manifest import Manifest

_ADDED_FILE = "Added the file to the draft."
_MAX_NAMED = 10


def add_dataset(editor: ProblemEditor, form: AttachmentForm) -> str:
    """Adds a dataset, with its first file."""

    def new_dataset(draft: Draft) -> Any:
        fields = new_dataset_fields(draft.manifest)
        dataset = draft.append("dataset")
        assign_all(dataset, read_changes(fields, form.typed, {}))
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
    """Stores the form's files, and names them in the table that `table_of` finds or makes."""
    is_folder = len(form.file) > 1 or (form.purpose == "side" and form.input_name.strip() != "")
    files = {form.file[0].name: form.file[0]}
    if is_folder:
        files = files_of_folder(form.file, form.purpose)

    def attach_to(draft: Draft, blobs: dict[str, str]) -> None:
        if is_folder:
            attach_folder(draft, table_of(draft), form.purpose, form.input_name, blobs)
        else:
            ((name, blob),) = blobs.items()
            attach(draft, table_of(draft), form.purpose, form.input_name, name, blob)

    # Tried on a copy of the draft, so that a file which would be refused is never stored.
    copy = editor.draft()
    with guarding_unseen_files(copy, form.typed):
        attach_to(copy, dict.fromkeys(files, digest_of(b"")))
    # Stored before the draft is locked, since gigabytes take a while.
    stored = {name: _store(editor, file) for name, file in files.items()}
    with editor.editing(section, form.typed) as draft:
        attach_to(draft, stored)


def _store(editor: ProblemEditor, source: Source) -> str:
    with source.open() as file:
        return editor.services.blobs.put_blocks(iter(lambda: file.read(MB), b""))


def add_solution(editor: ProblemEditor, form: FormInput[SolutionForm]) -> str:
    """Adds a solution. In one of the same name, it replaces those scripts, or else all."""
    solution = form.validated()
    manifest = editor.draft().manifest
    is_a_program = manifest.upload_rules.has_main_class
    if is_a_program:
        selection = _solution_program(manifest, solution)
    else:
        selection = _solution_scripts(manifest, solution.files)
    scripts = selection.scripts
    folder = f"solutions/{solution.verdict}/{solution.name}"
    blobs = editor.services.blobs
    files = {f"{folder}/{script}": blobs.put(content) for script, content in scripts.items()}
    with editor.editing("solutions", form.typed) as draft:
        # A class left behind could clash with a new one, and a script could be one more job.
        if is_a_program or (selection.rules.varying and not selection.missing):
            for path in draft.paths_below(folder):
                del draft.files[path]
        draft.files.update(files)
    saved = f"Saved `{solution.name}` to the draft."
    if selection.unused and not is_a_program:
        saved += f" Not kept, since no stage runs it: {listed(selection.unused[:_MAX_NAMED])}."
    return saved


def _solution_program(manifest: Manifest, solution: SolutionForm) -> Selection:
    """Takes an upload's main class, with the files that it uses."""
    selection = select(solution.files, manifest.solution_rules, main=solution.main.strip() or None)
    if selection.unclear_mains:
        label = selection.rules.language.main_noun.capitalize()
        raise FormError(selection.ask_for_main(f"Type it under “{label}”, and upload again."))
    return selection


def _solution_scripts(manifest: Manifest, sources: Sequence[Source]) -> Selection:
    """Names an upload's scripts as they will be in a solution's folder. Some may be missing."""
    rules = manifest.solution_rules
    repeated = manifest.editor_fields.repeated
    if repeated and not rules.script_names and not rules.takes_whole_tree:
        raise FormError(f"Add a {repeated.key} first, so that the scripts have names to match.")
    selection = select(sources, rules)
    for role in selection.missing:
        if other := meant_as(role, selection.ignored):
            raise FormError(explain(other))
    if not rules.script_names and not selection.names:
        raise FormError("None of these scripts can be used. Name them unlike the side files.")
    if selection.unclear_roles or not selection.names:
        wanted = listed([f"`{role}`" for role in selection.unclear_roles or rules.script_names])
        raise FormError(f"It is not clear which file is {wanted}. Give them those names.")
    return selection


def remove_file(editor: ProblemEditor, section: str, form: FormInput[RemoveFileForm]) -> str:
    """Removes a file or a solution's folder, and every mention of it."""
    target = form.validated().path
    with editor.editing(section, form.typed) as draft:
        refuse_if_changed(form.typed, shown.files_below(draft, target))
        # A folder, and a file that is missing, are mentioned in the manifest too.
        for path in dict.fromkeys([*draft.paths_below(target), target]):
            detach(draft, path)
    return f"Removed `{target}` from the draft."
