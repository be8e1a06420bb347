"""Renders the pages of a problem's editor."""

from typing import Any

from fastapi import Request, Response

from core.db.runtimes import runtime_of
from portal.authoring import shown
from portal.authoring.editor import ProblemEditor
from portal.authoring.sections import SECTIONS, tabs
from portal.authoring.status import ReleaseStatus
from portal.web.exceptions import NotFoundError
from portal.web.pages import render
from problems.manifest import Manifest


def render_section(request: Request, editor: ProblemEditor, section: str) -> Response:
    """Renders one of the tabs that edit the draft."""
    if section not in SECTIONS:
        raise NotFoundError
    draft = editor.draft()
    manifest = draft.manifest
    context = _layout(editor, manifest, section) | SECTIONS[section](draft, manifest)
    return render(request, f"authoring/{section}.html", draft=draft, shown=shown, **context)


def render_release(request: Request, editor: ProblemEditor, release: ReleaseStatus) -> Response:
    """Renders the tab on which the draft is verified and published."""
    context = _layout(editor, editor.draft().manifest, "release") | _status(editor, release)
    return render(request, "authoring/release.html", **context)


def render_status(request: Request, editor: ProblemEditor, release: ReleaseStatus) -> Response:
    """Renders the part of that tab which polling replaces."""
    return render(request, "authoring/status.html", **_status(editor, release))


def _layout(editor: ProblemEditor, manifest: Manifest, section: str) -> dict[str, Any]:
    return {
        "seat": editor.seat,
        "problem": editor.problem,
        "manifest": manifest,
        "sections": tabs(manifest),
        "section": section,
    }


def _status(editor: ProblemEditor, release: ReleaseStatus) -> dict[str, Any]:
    return {
        "seat": editor.seat,
        "problem": editor.problem,
        "release": release,
        "draft_files": shown.files(editor.problem.draft),
        "runtime_of": runtime_of,
    }
