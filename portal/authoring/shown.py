"""The values that each authoring form shows. The form is drawn and stamped from them."""

from collections.abc import Iterable, Mapping

from portal.authoring.draft import Draft
from portal.authoring.manifest_fields import rule_groups, script_fields
from problems.editor.fields import Table, fields_in, show_fields
from problems.problem import MANIFEST, STATEMENT


def statement(draft: Draft) -> dict[str, str]:
    return {"title": draft.manifest.title, "markdown": draft.problem.statement}


def rules(draft: Draft) -> dict[str, str]:
    manifest = draft.manifest
    values = show_fields(fields_in(rule_groups(manifest)), draft.table)
    by_script = rules_by_script(draft)
    for script in manifest.scripts_with_rules:
        own = show_fields(script_fields(script), by_script.get(script, {}))
        values |= {f"{script}:{key}": text for key, text in own.items()}
    return values


def rules_by_script(draft: Draft) -> dict[str, Table]:
    """Gives the rules of single scripts, as they are written."""
    by_script: dict[str, Table] = draft.table.get("rules", {}).get("script", {})
    return by_script


def manifest_text(draft: Draft) -> dict[str, str]:
    return {"manifest": draft.text}


def files(blobs: Mapping[str, str]) -> dict[str, str]:
    """Describes files, given their blobs by path, in words that differ when the content does."""
    return {f"The file {path}": f"one with the checksum {blobs[path][:8]}" for path in blobs}


def without_texts(blobs: Mapping[str, str]) -> dict[str, str]:
    """Leaves out the two files whose forms compare their text."""
    return {path: blob for path, blob in blobs.items() if path not in (MANIFEST, STATEMENT)}


def files_among(draft: Draft, paths: Iterable[str]) -> dict[str, str]:
    """Describes the draft's files among `paths`, but for the two whose forms compare their text."""
    return files(without_texts({path: draft.files[path] for path in paths if path in draft.files}))


def files_within(draft: Draft, paths: Iterable[str]) -> dict[str, str]:
    """As `files_among`, where a path may be a folder's."""
    return files_among(draft, [each for path in paths for each in draft.paths_below(path)])


def files_below(draft: Draft, path: str) -> dict[str, str]:
    """Describes a file of the draft, or the files of a folder."""
    return files({each: draft.files[each] for each in draft.paths_below(path)})
