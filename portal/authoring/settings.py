"""The pages that edit the statement, the stages and the rules."""

from typing import Any

import tomlkit
from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from portal.authoring import forms, shown
from portal.authoring.context import Editor
from portal.authoring.draft import Draft, assign
from portal.authoring.fields import apply
from portal.web.cleaning import one_line
from portal.web.exceptions import FormError, NotFoundError
from portal.web.markdown import statement_html
from portal.web.paths import PATHS
from problems.kinds.streaming.stage import Stage
from problems.problem import MAX_STATEMENT, STATEMENT

router = APIRouter()

SECTIONS = ("statement", "stages", "rules", "datasets", "solutions", "files")


@router.get(PATHS["editor_section"])
def section_page(editor: Editor, section: str) -> Response:
    if section not in SECTIONS:
        raise NotFoundError
    return editor.page(section)


@router.post(PATHS["editor_statement"])
def save_statement(editor: Editor) -> Response:
    def change(draft: Draft) -> None:
        editor.refuse_if_stale(shown.statement(draft))
        assign(draft.document, "title", one_line(editor.typed.get("title", ""), "a title"))
        markdown = _markdown(editor.typed)
        if markdown != draft.problem.statement:
            draft.files[STATEMENT] = draft.blobs.put(markdown.encode())

    return editor.save("statement", change)


@router.post(PATHS["preview_statement"])
def preview_statement(editor: Editor) -> Response:
    return HTMLResponse(statement_html(editor.typed.get("markdown", "")[:MAX_STATEMENT]))


def _markdown(typed: dict[str, str]) -> str:
    markdown = typed.get("markdown", "").replace("\r\n", "\n")
    if len(markdown.encode()) > MAX_STATEMENT:
        raise FormError(f"The statement is over {MAX_STATEMENT >> 10} KB. Put data in a dataset.")
    return markdown


@router.post(PATHS["editor_stages"])
def add_stage(editor: Editor) -> Response:
    def change(draft: Draft) -> None:
        _write_stage(draft.append("stage"), editor.typed)

    return editor.save("stages", change, "Added the stage to the draft.")


@router.post(PATHS["change_stage"])
def change_stage(editor: Editor, number: int) -> Response:
    action = editor.typed.get("action")

    def change(draft: Draft) -> None:
        place = editor.find(draft, "stage", number)
        stages, roles_before = draft.document["stage"], draft.manifest.upload_rules.roles
        editor.refuse_if_stale(shown.stage(stages[place].unwrap()))
        if action == "remove":
            del stages[place]
        else:
            _write_stage(stages[place], editor.typed)
        if action == "earlier" and place:
            stages.insert(place - 1, stages.pop(place))
        by_script, roles = (
            draft.table.get("rules", {}).get("script", {}),
            draft.manifest.upload_rules.roles,
        )
        gone = [role for role in roles_before if role not in roles]
        new = [role for role in roles if role not in roles_before]
        renamed = dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
        _write_script_rules(draft, {renamed.get(name, name): by_script[name] for name in by_script})

    if action == "remove":
        return editor.save("stages", change, "Removed the stage from the draft.")
    return editor.save("stages", change)


def _write_stage(stage: Any, typed: dict[str, str]) -> None:
    rows = [
        (typed.get(f"source-{row}", "").strip(), script)
        for row in range(forms.MAPPER_ROWS)
        if (script := typed.get(f"mapper-{row}", "").strip())
    ]
    mappers = dict(rows)
    if not rows:
        raise FormError("Name the stage’s mapper, such as `mapper.py`.")
    if len(rows) > 1 and ("" in mappers or len(mappers) < len(rows)):
        raise FormError("With several mappers, name a different input for each to read.")
    assign(stage, "mapper", mappers.get("", mappers))
    apply([*forms.STAGE, *forms.flat(forms.STAGE_OPTIONS)], typed, stage)
    supplied = forms.SUPPLIED.value(typed.get("supplied", ""))
    was_all = stage.unwrap().get("supplied") is True
    if not was_all or supplied != Stage.model_construct(**stage.unwrap()).scripts:
        assign(stage, "supplied", supplied)


@router.post(PATHS["editor_rules"])
def save_rules(editor: Editor) -> Response:
    def change(draft: Draft) -> None:
        editor.refuse_if_stale(shown.rules(draft))
        by_script = {}
        for script in draft.manifest.upload_rules.roles:
            typed = {key: editor.typed.get(f"{script}:{key}", "") for key in ("imports", "forbid")}
            apply(forms.script_rules(script), typed, own := tomlkit.table())
            by_script[script] = own.unwrap()
        apply(forms.flat(forms.RULES), editor.typed, draft.document)
        _write_script_rules(draft, by_script)

    return editor.save("rules", change)


def _write_script_rules(draft: Draft, by_script: dict[str, Any]) -> None:
    """Leaves out scripts that no stage uses any more, since no form could remove them."""
    roles = draft.manifest.upload_rules.roles
    kept = {script: rules for script, rules in by_script.items() if rules and script in roles}
    assign(draft.document, "rules.script", kept or None)
