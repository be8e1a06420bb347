"""The pages that edit the statement, the stages and the rules."""

from typing import Any

import tomlkit
from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from portal.authoring import forms, shown
from portal.authoring.context import PREFIX, AtDesk
from portal.authoring.draft import Draft, assign
from portal.authoring.fields import apply
from portal.problems.statement import statement_html
from portal.web.context import not_found
from portal.web.forms import FormError, one_line
from problems.kinds.streaming.stage import Stage
from problems.problem import MAX_STATEMENT, STATEMENT

router = APIRouter(prefix=PREFIX)

SECTIONS = ("statement", "stages", "rules", "datasets", "solutions", "files")


@router.get("/{section}")
def section_page(desk: AtDesk, section: str) -> Response:
    if section not in SECTIONS:
        raise not_found()
    return desk.page(section)


@router.post("/statement")
def save_statement(desk: AtDesk) -> Response:
    def change(draft: Draft) -> None:
        desk.refuse_if_stale(shown.statement(draft))
        assign(draft.document, "title", one_line(desk.typed.get("title", ""), "a title"))
        markdown = _markdown(desk.typed)
        if markdown != draft.problem.statement:
            draft.files[STATEMENT] = draft.blobs.put(markdown.encode())

    return desk.save("statement", change)


@router.post("/statement/preview")
def preview_statement(desk: AtDesk) -> Response:
    return HTMLResponse(statement_html(desk.typed.get("markdown", "")[:MAX_STATEMENT]))


def _markdown(typed: dict[str, str]) -> str:
    markdown = typed.get("markdown", "").replace("\r\n", "\n")
    if len(markdown.encode()) > MAX_STATEMENT:
        raise FormError(f"The statement is over {MAX_STATEMENT >> 10} KB. Put data in a dataset.")
    return markdown


@router.post("/stages")
def add_stage(desk: AtDesk) -> Response:
    def change(draft: Draft) -> None:
        _write_stage(draft.append("stage"), desk.typed)

    return desk.save("stages", change, "Added the stage to the draft.")


@router.post("/stages/{number:int}")
def change_stage(desk: AtDesk, number: int) -> Response:
    action = desk.typed.get("action")

    def change(draft: Draft) -> None:
        place = desk.find(draft, "stage", number)
        stages, roles_before = draft.document["stage"], draft.manifest.roles
        desk.refuse_if_stale(shown.stage(stages[place].unwrap()))
        if action == "remove":
            del stages[place]
        else:
            _write_stage(stages[place], desk.typed)
        if action == "earlier" and place:
            stages.insert(place - 1, stages.pop(place))
        by_script, roles = draft.table.get("rules", {}).get("script", {}), draft.manifest.roles
        gone = [role for role in roles_before if role not in roles]
        new = [role for role in roles if role not in roles_before]
        renamed = dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
        _write_script_rules(draft, {renamed.get(name, name): by_script[name] for name in by_script})

    if action == "remove":
        return desk.save("stages", change, "Removed the stage from the draft.")
    return desk.save("stages", change)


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


@router.post("/rules")
def save_rules(desk: AtDesk) -> Response:
    def change(draft: Draft) -> None:
        desk.refuse_if_stale(shown.rules(draft))
        by_script = {}
        for script in draft.manifest.roles:
            typed = {key: desk.typed.get(f"{script}:{key}", "") for key in ("imports", "forbid")}
            apply(forms.script_rules(script), typed, own := tomlkit.table())
            by_script[script] = own.unwrap()
        apply(forms.flat(forms.RULES), desk.typed, draft.document)
        _write_script_rules(draft, by_script)

    return desk.save("rules", change)


def _write_script_rules(draft: Draft, by_script: dict[str, Any]) -> None:
    """Leaves out scripts that no stage uses any more, since no form could remove them."""
    roles = draft.manifest.roles
    kept = {script: rules for script, rules in by_script.items() if rules and script in roles}
    assign(draft.document, "rules.script", kept or None)
