"""Answers the buttons of the forms that hold text. Each function commits, and says what it did."""

from portal.authoring import changes, history
from portal.authoring.changes import Typed
from portal.authoring.draft import Draft, assign_all
from portal.authoring.editor import ProblemEditor, refuse_if_changed
from portal.authoring.forms import KeysForm, StepForm, TableForm
from portal.authoring.text_forms import TEXT_FILE, TextForm, find_form, text_forms
from portal.authoring.typed_forms import forget_resumed
from portal.web.exceptions import FormError, NotFoundError
from problems.editor.kind_fields import RepeatedTable
from problems.manifest import Manifest
from problems.problem import MANIFEST

CHANGE_ROUTES = {"stages": "change_stage", "criteria": "change_criterion"}
"""Where the form for one table of a list is sent, by the list's section."""
SAVED = "Saved to the draft."


def save_section(editor: ProblemEditor, section: str, form: KeysForm) -> str:
    """Saves the statement or the rules, each of which is one form."""
    with editor.editing(section, form.typed) as draft:
        save_fields(draft, text_forms(draft)[section], form.typed)
    return draft.said(SAVED)


def save_manifest(editor: ProblemEditor, form: KeysForm) -> str:
    with editor.editing("files", form.typed, in_toml=True) as draft:
        save_fields(draft, text_forms(draft)["manifest"], form.typed)
    return f"Saved `{MANIFEST}` to the draft."


def save_text_file(editor: ProblemEditor, path: str, form: KeysForm) -> str:
    with editor.locked_draft() as draft:
        text_form = find_form(draft, TEXT_FILE + path, {})
        save_fields(draft, text_form, form.typed)
        forget_resumed(editor.db, editor.problem, form.typed)
        editor.record(editor.edit_of(text_form.section))
    return SAVED


def save_fields(draft: Draft, form: TextForm, typed: Typed) -> None:
    """Writes a form into a locked draft, unless what it showed was changed meanwhile."""
    assert form.apply is not None
    refuse_if_changed(typed, form.values)
    form.apply(draft, typed)
    if differences := form.differences(typed):
        draft.change = form.change_of(differences)


def repeated_table_of(manifest: Manifest, section: str) -> RepeatedTable:
    """Gives a list of tables that a problem's kind adds. Without one, its page is not found."""
    repeated = manifest.editor_fields.by_section.get(section)
    if repeated is None:
        raise NotFoundError
    return repeated


def add_table(editor: ProblemEditor, section: str, form: KeysForm) -> str:
    """Adds a table to a list that the problem's kind declares."""
    with editor.editing(section, form.typed) as draft:
        repeated = repeated_table_of(draft.manifest, section)
        assign_all(draft.append(repeated.key), repeated.read(form.typed, {}))
        name = repeated.names(draft.tables(repeated.key))[-1]
        draft.change = f"added {repeated.title_of(name)}"
    return f"Added the {repeated.key} to the draft."


def change_table(editor: ProblemEditor, section: str, number: int, form: TableForm) -> str:
    """Saves, moves or removes a table of a list that the problem's kind declares."""
    with editor.editing(section, form.typed) as draft:
        repeated = repeated_table_of(draft.manifest, section)
        number = editor.find(draft, repeated.key, number, form.typed, CHANGE_ROUTES[section])
        text_form = text_forms(draft)[f"{section}/{number}"]
        if form.action == "remove":
            refuse_if_changed(form.typed, text_form.values)
            changes.remove_table(repeated, number, draft)
            draft.change = f"removed {text_form.title}"
            done = f"Removed the {repeated.key} from the draft."
        else:
            save_fields(draft, text_form, form.typed)
            done = SAVED
        if form.action == "earlier":
            draft.move_earlier(repeated.key, number)
            draft.note_change(f"moved {text_form.title} earlier")
    return draft.said(done)


def undo_or_redo(editor: ProblemEditor, form: StepForm) -> str:
    is_redo = form.action == "redo"
    with editor.locked():
        change = history.take_step(editor.db, editor.problem, form.step, is_redo=is_redo)
        verb = "Redid" if is_redo else "Undid"
        editor.record(f"{verb} a change to the draft of {editor.problem.slug}: {change}")
    return f"{'Redone' if is_redo else 'Undone'}: {change}."


def discard_unsaved(editor: ProblemEditor, typed: Typed) -> str:
    with editor.locked():
        if not forget_resumed(editor.db, editor.problem, typed):
            raise FormError(
                "That text was saved, discarded or changed meanwhile, so nothing was discarded.",
                409,
            )
    return "Discarded the text that was not saved."
