"""The text that was typed into a problem's editor and could not be saved, as pages show it."""

from dataclasses import dataclass

from core.db.drafts import TypedForm
from core.text.display import listed
from portal.authoring.autosave import NOT_ADDED
from portal.authoring.draft import Draft
from portal.authoring.editor import ProblemEditor
from portal.authoring.text_forms import TEXT_FILE, TextForm, find_form
from portal.authoring.typed_forms import name_of, with_unsaved_text
from portal.web.exceptions import FormError
from portal.web.stamps import hashes_of


@dataclass(frozen=True)
class Conflict:
    """A field that somebody else changed too, with their text."""

    name: str
    value: str
    hash: str


@dataclass(frozen=True)
class Unsaved:
    """One form's unsaved text."""

    row: TypedForm
    form: TextForm | None
    """None if what it was typed into has gone."""
    texts: dict[str, str]
    is_own: bool
    is_in_form: bool
    """Whether the form is drawn with it for this person. Only their latest for a form is."""

    @property
    def name(self) -> str:
        return name_of(self.row)

    @property
    def title(self) -> str:
        if self.form:
            return self.form.title
        is_file = self.row.form.startswith(TEXT_FILE)
        return self.row.form.removeprefix(TEXT_FILE) if is_file else "something that is removed"

    @property
    def is_fault(self) -> bool:
        """Whether anything is wrong with it, beyond waiting for the button that adds it."""
        return self.row.reason != NOT_ADDED

    @property
    def conflicts(self) -> list[Conflict]:
        if self.form is None or self.form.apply is None:
            return []
        current = hashes_of(self.form.values)
        return [
            Conflict(name, self.form.values[name], current.get(name, ""))
            for name in self.texts
            if name in self.form.values and current.get(name, "") != self.row.seen.get(name, "")
        ]


def unsaved_texts(editor: ProblemEditor, draft: Draft) -> list[Unsaved]:
    """Lists everybody's unsaved text, the latest first, but for what the draft holds by now."""
    found = []
    filled = set()
    for row in with_unsaved_text(editor.db, editor.problem):
        form = form_of(row, draft)
        values = form.values if form else {}
        texts = {name: text for name, text in row.unsaved.items() if values.get(name) != text}
        if not texts:
            continue
        is_own = row.user_id == editor.seat.user.id
        fits = form is not None and form.name not in filled and texts.keys() <= form.labels.keys()
        if form and is_own and fits:
            filled.add(form.name)
        found.append(Unsaved(row, form, texts, is_own, is_in_form=is_own and fits))
    return found


def form_of(row: TypedForm, draft: Draft) -> TextForm | None:
    """Finds the form that a row is of, unless that has gone."""
    try:
        return find_form(draft, row.form, row.identity)
    except FormError:
        return None


def warning(editor: ProblemEditor) -> str:
    """Says what publishing leaves out for not being saved, or gives "" if all is saved."""
    titles = list(dict.fromkeys(each.title for each in unsaved_texts(editor, editor.draft())))
    return f"Text typed into {listed(titles)} is not saved, so it is left out." if titles else ""
