"""Keeps what names a script, a stage or a criterion in step when that is renamed or removed."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from core.text.display import counted, listed
from core.uploads.numbered import digits_in, is_numbered, with_number
from core.uploads.varying import PIPELINE_FILE
from portal.authoring import shown
from portal.authoring.draft import Draft, assign, assign_all
from problems.editor.field_types import ARGUMENTS
from problems.editor.fields import Table, value_at
from problems.editor.kind_fields import RepeatedTable


def follow_renamed_table(
    draft: Draft, repeated: RepeatedTable, old: str | None, new: str | None
) -> None:
    """Rewrites the mentions of a table's name. `new` is None if it has no name any more."""
    if old is None or old == new:
        return
    if repeated.key == "criterion":
        for dataset in draft.document.get("dataset", []):
            own = dataset.unwrap().get("criteria", {})
            if old in own:
                moved = own.pop(old)
                assign(dataset, "criteria", (own | {new: moved} if new else own) or None)
    elif new:
        for criterion in draft.document.get("criterion", []):
            if criterion.get("stage") == old:
                assign(criterion, "stage", new)
        for table in draft.document[repeated.key]:
            assign_all(table, repeated.follow_name(table.unwrap(), old, new))


def follow_scripts_of(draft: Draft, repeated: RepeatedTable, table: Any, before: Table) -> None:
    """Follows each script that has taken another's place in a table, which was `before`."""
    old_scripts = repeated.scripts(before)
    scripts = repeated.scripts(table.unwrap())
    used = {name for each in draft.tables(repeated.key) for name in repeated.scripts(each).values()}
    for place, old in old_scripts.items():
        new = scripts.get(place)
        if new and new not in old_scripts.values():
            for key in repeated.script_mentions:
                _rename_within(table, key, old, new, old_stays=old in scripts.values())
            _follow_script(draft, old, new, old_stays=old in used)


def follow_helpers(draft: Draft, before: Collection[str]) -> None:
    """Follows renamed helper modules. As many new names as lost ones count as renames."""
    helpers = draft.manifest.upload_rules.helpers
    gone = [name for name in before if name not in helpers]
    added = [name for name in helpers if name not in before]
    if len(gone) == len(added):
        for old, new in zip(gone, added, strict=True):
            _follow_script(draft, old, new, old_stays=False)


def drop_rules_of_gone_scripts(draft: Draft) -> None:
    """Removes the rules of scripts that students no longer hand in, and says so."""
    scripts = draft.manifest.scripts_with_rules
    by_script = shown.rules_by_script(draft)
    if gone := [f"`{script}`" for script in by_script if script not in scripts]:
        write_script_rules(draft, {name: by_script[name] for name in by_script if name in scripts})
        draft.remarks.append(
            f"Students no longer hand in {listed(gone)}, so the rules for that alone are removed."
        )


def write_script_rules(draft: Draft, by_script: Mapping[str, Table]) -> None:
    kept = {script: rules for script, rules in by_script.items() if rules}
    assign(draft.document, "rules.script", kept or None)


def _follow_script(draft: Draft, old: str, new: str, *, old_stays: bool) -> None:
    """Gives a script's rules, arguments and files its new name, or copies them if it stays."""
    _rename_within(draft.document, "rules.script", old, new, old_stays=old_stays)
    for field in draft.manifest.editor_fields.dataset:
        if field.type is ARGUMENTS:
            for dataset in draft.document.get("dataset", []):
                _rename_within(dataset, field.key, old, new, old_stays=old_stays)
    followed = 0
    for folder in draft.problem.solution_folders:
        names = [path.removeprefix(f"{folder}/") for path in draft.paths_below(folder)]
        if PIPELINE_FILE in names:  # it names its scripts itself
            continue
        new_names = _new_file_names(names, old, new)
        if taken := [name for name in new_names.values() if name in names]:
            solution = folder.rpartition("/")[2]
            draft.remarks.append(f"The solution `{solution}` has its own `{taken[0]}` already.")
            continue
        for name, new_name in new_names.items():
            draft.files[f"{folder}/{new_name}"] = draft.files[f"{folder}/{name}"]
            if not old_stays:
                del draft.files[f"{folder}/{name}"]
        followed += bool(new_names)
    if followed:
        done = "copied" if old_stays else "renamed"
        draft.remarks.append(f"`{old}` is {done} to `{new}` in {counted(followed, 'solution')}.")


def _new_file_names(names: Sequence[str], old: str, new: str) -> dict[str, str]:
    """Gives the new name of each file that is the script `old`, which in a chain are several."""
    if not is_numbered(old):
        return {old: with_number(new, "1")} if old in names else {}
    numbers = {name: digits for name in names if (digits := digits_in(old, name))}
    if len(numbers) > 1 and not is_numbered(new):
        return {}
    return {name: with_number(new, digits) for name, digits in numbers.items()}


def _rename_within(table: Any, key: str, old: str, new: str, *, old_stays: bool) -> None:
    """Renames an item of a list, or a key of a table. What `new` has already is left as it is."""
    value = value_at(table.unwrap(), key)
    if not isinstance(value, list | dict) or old not in value or new in value:
        return
    names = []
    for name in value:
        if name != old or old_stays:
            names.append(name)
        if name == old:
            names.append(new)
    if isinstance(value, list):
        assign(table, key, names)
    else:
        assign(table, key, {name: value.get(name, value[old]) for name in names})
