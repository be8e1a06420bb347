"""What the text of each form does to a draft, whether it was saved as typed or by its button."""

from collections.abc import Mapping

from tomlkit.exceptions import TOMLKitError

from core.uploads.editing import with_text
from portal.authoring import following
from portal.authoring.attachments import drop_unused
from portal.authoring.draft import Draft, assign, assign_all
from portal.authoring.file_parts import used_paths
from portal.authoring.forms import StatementForm
from portal.authoring.manifest_fields import dataset_fields, rule_groups, script_fields
from portal.authoring.text_files import MAX_TEXT
from portal.web.exceptions import FormError
from portal.web.forms import FormInput, SentFields
from portal.web.hidden_fields import DAMAGED
from problems.editor.fields import Table, fields_in, read_changes
from problems.editor.kind_fields import RepeatedTable
from problems.errors import ProblemError
from problems.loader import parse_manifest
from problems.problem import MANIFEST, STATEMENT

Typed = Mapping[str, str]
"""The text of a form's fields, by their names."""


def change_statement(draft: Draft, typed: Typed) -> None:
    statement = FormInput(StatementForm, SentFields(list(typed.items()))).validated()
    assign(draft.document, "title", statement.title)
    if statement.markdown != draft.problem.statement:
        draft.files[STATEMENT] = draft.blobs.put(statement.markdown.encode())


def change_manifest(draft: Draft, typed: Typed) -> None:
    """Replaces `problem.toml` with the text that was typed, if that parses."""
    text = typed.get("manifest", "").replace("\r\n", "\n")
    if text == draft.text.replace("\r\n", "\n"):
        return
    parse_manifest(text.encode())
    draft.files[MANIFEST] = draft.blobs.put(text.encode())
    try:
        Draft(draft.files, draft.blobs)
    except TOMLKitError as error:  # no page of the editor could open it
        raise ProblemError(f"{MANIFEST} is not valid TOML: {error}") from error


def change_text_file(path: str, draft: Draft, typed: Typed) -> None:
    if "text" not in typed:  # which is not the same as an empty one
        raise FormError(DAMAGED)
    content = with_text(draft.blobs.read(draft.files[path], path), typed["text"])
    if len(content) > MAX_TEXT:
        raise FormError(f"The text is over {MAX_TEXT >> 10} KB. Upload so large a file instead.")
    if b"\0" in content:
        raise FormError("The text holds a NUL character. Take it out, or upload the file.")
    draft.files[path] = draft.blobs.put(content)


def change_rules(draft: Draft, typed: Typed) -> None:
    manifest = draft.manifest
    by_script = {script: _script_rules(script, typed) for script in manifest.scripts_with_rules}
    assign_all(draft.document, read_changes(fields_in(rule_groups(manifest)), typed, draft.table))
    following.write_script_rules(draft, draft.table.get("rules", {}).get("script", {}) | by_script)
    following.follow_helpers(draft, manifest.upload_rules.helpers)
    following.drop_rules_of_gone_scripts(draft)


def _script_rules(script: str, typed: Typed) -> Table:
    fields = script_fields(script)
    own_typed = {field.key: typed.get(f"{script}:{field.key}", "") for field in fields}
    changes = read_changes(fields, own_typed, {})
    return {key: value for key, value in changes.items() if value is not None}


def change_dataset(number: int, draft: Draft, typed: Typed) -> None:
    table = draft.document["dataset"][number]
    before = table.unwrap()
    assign_all(table, read_changes(dataset_fields(draft.manifest, before), typed, before))


def remove_dataset(number: int, draft: Draft) -> None:
    """Removes a dataset, with the files that only it used."""
    used_before = used_paths(draft)
    del draft.document["dataset"][number]
    drop_unused(draft, used_before)


def change_table(repeated: RepeatedTable, number: int, draft: Draft, typed: Typed) -> None:
    """Changes a table of a list that the problem's kind declares. What names it follows."""
    table = draft.document[repeated.key][number]
    before = table.unwrap()
    assign_all(table, repeated.read(typed, before))
    draft.check()  # a name is followed only once it is known to be one
    following.follow_renamed_table(draft, repeated, before.get("name"), table.unwrap().get("name"))
    following.follow_scripts_of(draft, repeated, table, before)
    following.drop_rules_of_gone_scripts(draft)


def remove_table(repeated: RepeatedTable, number: int, draft: Draft) -> None:
    used_before = used_paths(draft)
    name = draft.tables(repeated.key)[number].get("name")
    del draft.document[repeated.key][number]
    following.follow_renamed_table(draft, repeated, name, None)
    drop_unused(draft, used_before)
    following.drop_rules_of_gone_scripts(draft)
