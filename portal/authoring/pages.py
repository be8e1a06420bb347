"""Renders the pages of a problem's editor."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from core.db.runtimes import runtime_of
from portal.authoring import shown
from portal.authoring.autosave import Typing
from portal.authoring.checklist import RELEASE, checklist_of, tab_labels
from portal.authoring.draft import Draft
from portal.authoring.drawn_forms import DrawnForm, drawn_form
from portal.authoring.editor import ProblemEditor
from portal.authoring.form_words import advice_in_form_words
from portal.authoring.forms import PlaceForm, TypingForm
from portal.authoring.history import offered_step
from portal.authoring.sections import SECTIONS, file_context
from portal.authoring.status import ReleaseStatus
from portal.authoring.text_forms import section_of_file, text_file_form, text_forms
from portal.authoring.typed_forms import name_of
from portal.authoring.unsaved import form_of, unsaved_texts
from portal.authoring.uses import uses_of
from portal.web.exceptions import NotFoundError
from portal.web.pages import render
from portal.web.stamps import hashes_of, sent_hashes
from portal.web.urls import url_for


def render_section(request: Request, editor: ProblemEditor, section: str) -> Response:
    """Renders one of the tabs that edit the draft."""
    draft = editor.draft()
    if section not in tab_labels(draft.manifest):
        raise NotFoundError
    context = _layout(editor, draft, section)
    forms = text_forms(draft)

    def drawn(name: str, stamped_files: Mapping[str, str] | None = None) -> DrawnForm:
        return drawn_form(forms[name], context["unsaved"], stamped_files)

    context |= SECTIONS[section](editor, draft)
    return render(request, f"authoring/{section}.html", drawn=drawn, shown=shown, **context)


def render_file(request: Request, editor: ProblemEditor, path: str) -> Response:
    """Renders one file of the draft: to be edited if it is text, or else its first lines."""
    draft = editor.draft()
    if path not in draft.files:
        raise NotFoundError
    context = _layout(editor, draft, section_of_file(draft, path), path) | file_context(draft, path)
    form = text_file_form(draft, path)
    drawn = drawn_form(form, context["unsaved"]) if form else None
    return render(request, "authoring/file.html", text_form=drawn, **context)


def render_release(request: Request, editor: ProblemEditor, release: ReleaseStatus) -> Response:
    """Renders the tab on which the draft is verified and published."""
    return render(request, "authoring/release.html", **_status(editor, release))


def render_status(request: Request, editor: ProblemEditor, release: ReleaseStatus) -> Response:
    """Renders the part of that tab which polling replaces."""
    return render(request, "authoring/polled.html", **_status(editor, release))


def answer_typing(
    request: Request, editor: ProblemEditor, typing: Typing, sent: TypingForm
) -> Response:
    """Tells `static/editor/typed_form.js` what was saved, and what its page should show by now."""
    draft = editor.draft()
    row = typing.row
    context = _layout(editor, draft, _section_of(draft, sent), sent.path)
    own = next((each for each in context["unsaved"] if each.row is row), None)
    form = form_of(row, draft)
    values = form.values if form and form.apply else {}
    current, seen = hashes_of(values), sent_hashes(sent.typed)
    context |= {"own": own, "remarks": typing.remarks, "typed_form": form}
    parts = render(request, "authoring/typed.html", **context)
    answer = {
        "unsaved": list(own.texts) if own else [],
        "resumes": name_of(row) if own else "",
        "written": row.written,
        "identity": row.identity,
        "changed": {
            name: {"value": value, "hash": current.get(name, "")}
            for name, value in values.items()
            if current.get(name) != seen.get(name) and name not in sent.texts
        },
        "version": context["version"],
        "html": bytes(parts.body).decode(),
    }
    return JSONResponse(answer)


def address_of(editor: ProblemEditor, place: PlaceForm) -> str:
    """Gives the address of the page that a button was on, or of the nearest that is still there."""
    if place.path in editor.problem.draft:
        return url_for("draft_text", editor.problem, path=place.path)
    section = _section_of(editor.draft(), place)
    if section == RELEASE:
        return url_for("editor", editor.problem)
    return url_for("editor_section", editor.problem, section=section)


def _section_of(draft: Draft, place: PlaceForm) -> str:
    return place.section if place.section in tab_labels(draft.manifest) else RELEASE


def _layout(editor: ProblemEditor, draft: Draft, section: str, path: str = "") -> dict[str, Any]:
    db, problem = editor.db, editor.problem
    unsaved = unsaved_texts(editor, draft)
    state = json.dumps([draft.files, [each.name for each in unsaved]], sort_keys=True)
    return {
        "seat": editor.seat,
        "problem": problem,
        "owner": editor.owner,
        "draft": draft,
        "manifest": draft.manifest,
        "section": section,
        "path": path,
        "checklist": checklist_of(problem, draft, unsaved),
        "unsaved": unsaved,
        "undo": offered_step(db, problem, is_redo=False),
        "redo": offered_step(db, problem, is_redo=True),
        "uses": uses_of(db, problem),
        "version": hashlib.sha256(state.encode()).hexdigest()[:16],
    }


def _status(editor: ProblemEditor, release: ReleaseStatus) -> dict[str, Any]:
    draft = editor.draft()
    return _layout(editor, draft, RELEASE) | {
        "in_form_words": advice_in_form_words(draft),
        "release": release,
        "draft_files": shown.files(editor.problem.draft),
        "runtime_of": runtime_of,
    }
