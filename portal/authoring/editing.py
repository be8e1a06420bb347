"""Saves the editor's forms that hold text. Each function commits, and returns what to say."""

from collections.abc import Mapping

from portal.authoring import shown
from portal.authoring.attachments import drop_unused, used_paths
from portal.authoring.draft import Draft, assign, assign_all
from portal.authoring.editor import ProblemEditor, refuse_if_changed
from portal.authoring.following import follow_renamed_table
from portal.authoring.forms import KeysForm, ManifestForm, StatementForm, TableForm
from portal.authoring.manifest_fields import dataset_fields, rule_groups, script_fields
from portal.web.exceptions import NotFoundError
from portal.web.forms import FormInput
from problems.editor.fields import Table, fields_in, read_changes
from problems.editor.kind_fields import RepeatedTable
from problems.loader import parse_manifest
from problems.manifest import Manifest
from problems.problem import MANIFEST, STATEMENT

CHANGE_ROUTES = {"stages": "change_stage", "criteria": "change_criterion"}
"""Where the form for one table of a list is sent, by the list's section."""
_SAVED = "Saved to the draft."


def save_statement(editor: ProblemEditor, form: FormInput[StatementForm]) -> str:
    with editor.editing("statement", form.typed) as draft:
        refuse_if_changed(form.typed, shown.statement(draft))
        statement = form.validated()
        assign(draft.document, "title", statement.title)
        if statement.markdown != draft.problem.statement:
            draft.files[STATEMENT] = draft.blobs.put(statement.markdown.encode())
    return _SAVED


def save_manifest(editor: ProblemEditor, form: FormInput[ManifestForm]) -> str:
    """Replaces `problem.toml` with the text that was typed, if that parses."""
    with editor.editing("files", form.typed) as draft:
        refuse_if_changed(form.typed, shown.manifest_text(draft))
        content = form.validated().manifest.encode()
        parse_manifest(content)
        draft.files[MANIFEST] = draft.blobs.put(content)
    return _SAVED


def save_rules(editor: ProblemEditor, form: KeysForm) -> str:
    with editor.editing("rules", form.typed) as draft:
        refuse_if_changed(form.typed, shown.rules(draft))
        manifest = draft.manifest
        by_script = {
            script: _read_script_rules(script, form.typed) for script in manifest.scripts_with_rules
        }
        fields = fields_in(rule_groups(manifest))
        assign_all(draft.document, read_changes(fields, form.typed, draft.table))
        _write_script_rules(draft, by_script)
    return _SAVED


def change_dataset(editor: ProblemEditor, number: int, form: TableForm) -> str:
    """Saves, moves or removes a dataset. The files that only it used go with it."""
    with editor.editing("datasets", form.typed) as draft:
        number = editor.find(draft, "dataset", number, form.typed, "change_dataset")
        manifest = draft.manifest
        datasets = draft.document["dataset"]
        before = datasets[number].unwrap()
        refuse_if_changed(form.typed, shown.dataset(manifest, before))
        if form.action == "remove":
            used_before = used_paths(draft)
            del datasets[number]
            drop_unused(draft, used_before)
        else:
            fields = dataset_fields(manifest, before)
            assign_all(datasets[number], read_changes(fields, form.typed, before))
        if form.action == "earlier":
            draft.move_earlier("dataset", number)
    return "Removed the dataset from the draft." if form.action == "remove" else _SAVED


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
    return f"Added the {repeated.key} to the draft."


def change_table(editor: ProblemEditor, section: str, number: int, form: TableForm) -> str:
    """Saves, moves or removes a table of a list that the problem's kind declares."""
    with editor.editing(section, form.typed) as draft:
        manifest = draft.manifest
        repeated = repeated_table_of(manifest, section)
        number = editor.find(draft, repeated.key, number, form.typed, CHANGE_ROUTES[section])
        tables = draft.document[repeated.key]
        before = tables[number].unwrap()
        refuse_if_changed(form.typed, repeated.show(before))
        used_before = used_paths(draft)
        new_name = None
        if form.action == "remove":
            del tables[number]
        else:
            assign_all(tables[number], repeated.read(form.typed, before))
            new_name = tables[number].unwrap().get("name")
        follow_renamed_table(draft, repeated.key, before.get("name"), new_name)
        drop_unused(draft, used_before)
        if form.action == "earlier":
            draft.move_earlier(repeated.key, number)
        _follow_renamed_scripts(draft, manifest.scripts_with_rules)
    return f"Removed the {repeated.key} from the draft." if form.action == "remove" else _SAVED


def _follow_renamed_scripts(draft: Draft, scripts_before: list[str]) -> None:
    """Keeps a script's own rules with it. As many new names as lost ones count as renames."""
    scripts = draft.manifest.scripts_with_rules
    gone = [script for script in scripts_before if script not in scripts]
    added = [script for script in scripts if script not in scripts_before]
    new_names = dict(zip(gone, added, strict=True)) if len(gone) == len(added) else {}
    by_script = shown.rules_by_script(draft)
    _write_script_rules(draft, {new_names.get(name, name): by_script[name] for name in by_script})


def _read_script_rules(script: str, typed: Mapping[str, str]) -> Table:
    fields = script_fields(script)
    own_typed = {field.key: typed.get(f"{script}:{field.key}", "") for field in fields}
    changes = read_changes(fields, own_typed, {})
    return {key: value for key, value in changes.items() if value is not None}


def _write_script_rules(draft: Draft, by_script: Mapping[str, Table]) -> None:
    """Writes the rules of single scripts, but for scripts that no form would show any more."""
    scripts = draft.manifest.scripts_with_rules
    kept = {script: rules for script, rules in by_script.items() if rules and script in scripts}
    assign(draft.document, "rules.script", kept or None)
