"""The values that each authoring form shows. The form is drawn and stamped from them."""

from collections.abc import Iterable, Mapping

from portal.authoring import forms
from portal.authoring.draft import Draft, Table
from portal.authoring.fields import Field
from problems.kinds.streaming.stage import Stage
from problems.problem import MANIFEST, STATEMENT


def fields(group: Iterable[Field], table: Table, prefix: str = "") -> dict[str, str]:
    return {prefix + field.key: field.shown(table) for field in group}


def statement(draft: Draft) -> dict[str, str]:
    return {"title": draft.manifest.title, "markdown": draft.problem.statement}


def rules(draft: Draft) -> dict[str, str]:
    table = draft.table
    values = fields(forms.flat(forms.RULES), table)
    by_script = table.get("rules", {}).get("script", {})
    for script in draft.manifest.upload_rules.roles:
        values |= fields(forms.script_rules(script), by_script.get(script, {}), f"{script}:")
    return values


def mappers(table: Table) -> dict[str, str]:
    """A stage's mappers by the input that each reads, which is empty for the usual one."""
    return table["mapper"] if isinstance(table["mapper"], dict) else {"": table["mapper"]}


def stage(table: Table) -> dict[str, str]:
    values = fields([*forms.STAGE, *forms.flat(forms.STAGE_OPTIONS)], table)
    for row in range(forms.MAPPER_ROWS):
        values |= {f"source-{row}": "", f"mapper-{row}": ""}
    for row, (source, script) in enumerate(mappers(table).items()):
        values |= {f"source-{row}": source, f"mapper-{row}": script}
    supplied = Stage.model_construct(**table).supplied_scripts
    return values | {forms.SUPPLIED.key: ", ".join(supplied)}


def dataset(table: Table) -> dict[str, str]:
    return fields(forms.dataset_fields(table), table)


def manifest(draft: Draft) -> dict[str, str]:
    return {"manifest": draft.text}


def whole(blobs: Mapping[str, str]) -> dict[str, str]:
    """A draft's files, each with words that differ when its content does."""
    return {f"The file {path}": f"one with the checksum {blobs[path][:8]}" for path in blobs}


def files(draft: Draft, paths: Iterable[str | None]) -> dict[str, str]:
    """Those of the paths that the draft has, but for the two whose forms compare their text."""
    wanted = set(paths) - {MANIFEST, STATEMENT}
    return whole({path: blob for path, blob in draft.files.items() if path in wanted})


def files_below(draft: Draft, path: str) -> dict[str, str]:
    """A file, or the files of a folder."""
    return whole({each: draft.files[each] for each in draft.paths_below(path)})
