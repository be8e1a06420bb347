"""Saves a form while it is typed, field by field, and keeps whatever cannot be saved.

A request holds the fields that were typed into, and the stamp of what they showed before. It is
never refused for its text: a field that is not valid yet, or that somebody else has changed too,
is kept in the form's `TypedForm` with the reason, and the other fields are saved.
"""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import select

from core.db.base import now
from core.db.drafts import TypedForm
from core.db.notices import AuditEntry
from core.text.display import listed, printable
from portal.audit.log import Topic
from portal.authoring.changes import Typed
from portal.authoring.draft import Draft
from portal.authoring.editor import ProblemEditor
from portal.authoring.form_words import as_sentence, in_form_words
from portal.authoring.forms import TypingForm
from portal.authoring.history import change_draft, step_being_typed
from portal.authoring.text_forms import TextForm, find_form, text_forms
from portal.authoring.typed_forms import forget_resumed, typed_form_of
from portal.web.exceptions import FormError, NotFoundError
from portal.web.stamps import hashes_of, sent_hashes
from problems.errors import ProblemError

PAUSE = timedelta(minutes=1)
"""After a pause as long as this, typing in a long text starts a new step to undo."""
LONGEST_STEP = timedelta(minutes=5)
AUDIT_EVERY = timedelta(minutes=30)
MAX_FIELDS = 200
MAX_CHARACTERS = 1 << 20
NOT_ADDED = "It is not added yet."


@dataclass(frozen=True)
class Typing:
    """What came of one request."""

    row: TypedForm
    remarks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Attempt:
    """Some fields, written into a copy of the draft without a fault."""

    draft: Draft
    after: TextForm
    typing: str


def save_typing(editor: ProblemEditor, sent: TypingForm) -> Typing:
    """Saves what can be saved, and commits. A request that came before, or late, does nothing."""
    if len(sent.texts) > MAX_FIELDS or sum(map(len, sent.texts.values())) > MAX_CHARACTERS:
        raise FormError(f"The text is over {MAX_CHARACTERS:,} characters. Shorten it.", 413)
    if sent.owner not in ("", editor.owner):  # its problem is no longer at this address
        raise NotFoundError
    with editor.locked():
        row = typed_form_of(editor.db, editor.problem, editor.seat.user, sent.writer)
        if sent.sequence <= row.sequence:
            return Typing(row)
        forget_resumed(editor.db, editor.problem, sent.typed)
        row.sequence = sent.sequence
        row.changed_at = now()
        row.form = row.form or sent.form
        row.identity = row.identity or {
            name: sent.typed[name][:100] for name in ("of", "among") if name in sent.typed
        }
        try:
            form = find_form(editor.draft(), row.form, row.identity)
        except FormError as error:
            row.unsaved, row.seen, row.reason = sent.texts, {}, str(error)
            return Typing(row)
        return Typing(row, _save(editor, row, form, sent.texts, sent_hashes(sent.typed)))


def _save(
    editor: ProblemEditor, row: TypedForm, form: TextForm, texts: Typed, seen: Mapping[str, str]
) -> list[str]:
    """Saves the fields that can be saved, notes the others in the row, and returns any remarks."""
    current = hashes_of(form.values)
    differences = form.differences({**form.values, **texts})
    contested = [
        name
        for name in differences
        if form.apply and current.get(name, "") not in (seen.get(name, ""), row.written.get(name))
    ]
    unknown = [name for name in texts if name not in form.values]
    reasons = []
    if contested:
        labels = listed([form.label_of(name) for name in contested])
        reasons.append(f"{labels} was changed elsewhere while you had it open.")
    if unknown:
        reasons.append("The form has other fields by now. Reload the page.")

    wanted = {name: texts[name] for name in differences if name not in contested}
    attempt, saved, reason = _most_that_saves(editor, row, form, wanted)
    reasons += [reason] if reason else []
    after = attempt.after if attempt else form
    if attempt:
        _keep(editor, form, attempt, saved)

    unsaved = [name for name in (*differences, *unknown) if name not in saved]
    now_shown = hashes_of(after.values)
    row.form, row.identity = after.name, after.identity
    row.written = row.written | {
        name: now_shown.get(name, "") for name in texts if name not in unsaved
    }
    row.unsaved = {name: texts[name] for name in unsaved}
    row.seen = {name: (seen if name in contested else now_shown).get(name, "") for name in unsaved}
    row.reason = printable(" ".join(reasons)) if unsaved else None
    return attempt.draft.remarks if attempt else []


def _most_that_saves(
    editor: ProblemEditor, row: TypedForm, form: TextForm, wanted: Typed
) -> tuple[_Attempt | None, list[str], str]:
    """Tries all the fields, or else one after another. Gives those that work, and why not all."""
    if not wanted:
        return None, [], ""
    if form.apply is None:
        return None, [], NOT_ADDED
    try:
        return _attempt(editor, row, form, wanted), list(wanted), ""
    except (FormError, ProblemError) as error:
        reason = str(error).replace(f"{as_sentence(form.title)}, “", "“")  # it stands in the form
    attempt = None
    saved: list[str] = []
    for name in wanted if len(wanted) > 1 else ():
        try:
            attempt = _attempt(editor, row, form, {each: wanted[each] for each in [*saved, name]})
        except (FormError, ProblemError):
            continue
        saved.append(name)
    return attempt, saved, reason


def _attempt(editor: ProblemEditor, row: TypedForm, form: TextForm, texts: Typed) -> _Attempt:
    """Writes some fields into a copy of the draft, or raises with the reason why not."""
    typing = " ".join([row.writer, *sorted(texts)])
    step = step_being_typed(editor.db, editor.problem, typing)
    draft = editor.draft()
    start = form
    if step and form.long_text is None:
        # From where this typing began, or a name would act in each state that it passes through:
        # emptied on its way to a new one, a script would lose its rules.
        draft = Draft(step.files, draft.blobs)
        start = _same_form(draft, form)
    assert start.apply is not None
    with nullcontext() if form.name == "manifest" else in_form_words(editor.draft()):
        start.apply(draft, {**start.values, **texts})
        after = _same_form(Draft(draft.saved_files(), draft.blobs), form)
    for name, text in texts.items():
        value = after.values.get(name, "")
        if text != value and bool(text.strip()) != bool(value):
            raise FormError(
                f"{form.label_of(name)} means nothing as it stands. "
                "Complete it and the fields beside it, or press Save."
            )
    draft.change = start.change_of(texts)
    return _Attempt(draft, after, typing)


def _same_form(draft: Draft, form: TextForm) -> TextForm:
    """Finds a form in a draft that differs only by that form's own typing.

    It goes by the place, since a name that is being typed may be another table's for a moment.
    """
    return find_form(draft, form.name, {}) if form.path else text_forms(draft)[form.name]


def _keep(editor: ProblemEditor, form: TextForm, attempt: _Attempt, names: list[str]) -> None:
    """Makes an attempt the draft, as part of the latest step to undo where it goes on from that."""
    db, problem = editor.db, editor.problem
    step = step_being_typed(db, problem, attempt.typing)
    if step and form.long_text in names:
        has_paused = now() - step.changed_at > PAUSE
        if has_paused or now() - step.created_at > LONGEST_STEP:
            step.typing = None
            step = None
    if step is None:
        _record_now_and_then(editor, editor.edit_of(form.section))
    draft = attempt.draft
    change_draft(db, editor.seat, problem, draft.saved_files(), draft.change, attempt.typing)


def _record_now_and_then(editor: ProblemEditor, detail: str) -> None:
    seat = editor.seat
    alike = select(AuditEntry.id).filter_by(
        topic=Topic.PROBLEMS, course_id=seat.course.id, actor_id=seat.user.id, detail=detail
    )
    if not editor.db.scalar(alike.where(AuditEntry.created_at > now() - AUDIT_EVERY).limit(1)):
        editor.record(detail)
