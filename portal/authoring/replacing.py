"""Replaces a draft with an imported zip, once the instructor has seen what that would change."""

from collections.abc import Mapping
from dataclasses import dataclass

from portal.authoring import shown
from portal.authoring.draft import Draft
from portal.authoring.editor import ProblemEditor
from portal.authoring.history import change_draft
from portal.authoring.staging import StagedFiles
from portal.web.stamps import refuse_if_stale


@dataclass(frozen=True)
class Replacement:
    """How a zip differs from the draft."""

    name: str
    old_title: str
    new_title: str
    removed: list[str]
    changed: list[str]
    added: list[str]
    unchanged: int
    is_complete: bool


def replacement_by(editor: ProblemEditor, staged: StagedFiles) -> Replacement:
    old = editor.draft()
    new = Draft(staged.files, editor.services.blobs)
    kept = sorted(old.files.keys() & new.files.keys())
    changed = [path for path in kept if old.files[path] != new.files[path]]
    return Replacement(
        name=staged.name,
        old_title=old.manifest.title,
        new_title=new.manifest.title,
        removed=sorted(old.files.keys() - new.files.keys()),
        changed=changed,
        added=sorted(new.files.keys() - old.files.keys()),
        unchanged=len(kept) - len(changed),
        is_complete=not new.still_to_do(),
    )


def replace_draft(editor: ProblemEditor, staged: StagedFiles, typed: Mapping[str, str]) -> str:
    """Replaces the draft, unless it changed since that was asked. The caller commits."""
    problem = editor.problem
    refuse_if_stale(editor.db, typed, problem, lambda: shown.files(problem.draft))
    change = f"replaced the draft with {staged.name}"
    change_draft(editor.db, editor.seat, problem, dict(staged.files), change)
    editor.record(f"Replaced the draft of {problem.slug} with an import")
    return "Replaced the draft with the import."
