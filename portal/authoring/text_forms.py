"""The editor's forms that hold text, each described once for drawing, saving and undoing."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from core.results.report import Verdict
from core.text.display import listed
from portal.authoring import changes, shown
from portal.authoring.changes import Typed
from portal.authoring.draft import Draft
from portal.authoring.file_parts import uses_of_file
from portal.authoring.manifest_fields import (
    dataset_fields,
    new_dataset_fields,
    rule_groups,
    script_fields,
)
from portal.authoring.table_identity import find_table, hidden_identity
from portal.authoring.text_files import text_to_edit
from portal.web.exceptions import FormError
from problems.editor.fields import Field, fields_in, show_fields
from problems.editor.kind_fields import RepeatedTable
from problems.problem import MANIFEST, REFERENCE, STATEMENT

TEXT_FILE = "text/"
"""How the name of a file's form begins. The file's path follows."""
_MAX_NAMED = 3


@dataclass(frozen=True)
class TextForm:
    """One form, with what it shows of a draft."""

    name: str
    """Such as `rules`, `datasets/2`, `datasets/new` or `text/check.py`."""
    section: str
    title: str
    """What a sentence calls it, such as "the dataset large"."""
    values: dict[str, str]
    labels: dict[str, str]
    apply: Callable[[Draft, Typed], None] | None = field(compare=False)
    """Writes all of its fields into a draft. None for a form that adds something."""
    identity: dict[str, str] = field(default_factory=dict)
    """The hidden fields by which a table's form finds its table again."""
    long_text: str | None = None
    """The name of its field that is a whole file, if it has one."""

    @property
    def anchor(self) -> str:
        """Its id in its page. A field's is that, a hyphen and the field's name."""
        return "text" if self.path else self.name.replace("/", "-")

    @property
    def path(self) -> str:
        """The file that it edits, if it is on that file's own page."""
        return self.name.removeprefix(TEXT_FILE) if self.name.startswith(TEXT_FILE) else ""

    def differences(self, typed: Typed) -> list[str]:
        """Lists the fields whose text is not what the form shows."""
        return [
            name
            for name, value in self.values.items()
            if typed.get(name, "").replace("\r\n", "\n") != value.replace("\r\n", "\n")
        ]

    def change_of(self, names: Iterable[str]) -> str:
        """Says what was done by typing into these fields, in the words that follow "Undo:"."""
        names = list(names)
        if names == ["title"]:
            return "changed the title"
        if self.long_text or not 0 < len(names) <= _MAX_NAMED:
            return f"edited {self.title}"
        return f"changed {listed([self.label_of(name) for name in names])} of {self.title}"

    def label_of(self, name: str) -> str:
        return f"“{self.labels.get(name, name)}”"


def text_forms(draft: Draft) -> dict[str, TextForm]:
    """Gives every form of the tabs, by its name."""
    forms = [*_single_forms(draft), *_dataset_forms(draft)]
    for section, repeated in draft.manifest.editor_fields.by_section.items():
        forms += _table_forms(draft, section, repeated)
    return {form.name: form for form in forms}


def find_form(draft: Draft, name: str, identity: Mapping[str, str]) -> TextForm:
    """Finds a form that was drawn under this name. A table's may have another by now."""
    if name.startswith(TEXT_FILE):
        found = text_file_form(draft, name.removeprefix(TEXT_FILE))
    else:
        forms = text_forms(draft)
        section, _, number = name.partition("/")
        if number.isascii() and number.isdigit():
            tables = [form.identity for form in forms.values() if form.name.startswith(section)]
            noun = "criterion" if section == "criteria" else section.removesuffix("s")
            place = find_table(list(filter(None, tables)), noun, int(number), identity)
            name = f"{section}/{place}"
        found = forms.get(name)
    if found is None:
        raise FormError(
            "That was removed or replaced while you had it open, so nothing was saved.", 409
        )
    return found


def text_file_form(draft: Draft, path: str) -> TextForm | None:
    """Gives the form that edits a file, if the draft has it as text."""
    if path not in draft.files or path in (MANIFEST, STATEMENT):
        return None
    text = text_to_edit(draft.blobs, draft.files[path])
    if text is None:
        return None
    title = path
    if path.startswith("solutions/") and path.count("/") > 2:
        _, _, solution, script = path.split("/", 3)
        title = f"{script} of the solution {solution}"
    return TextForm(
        name=TEXT_FILE + path,
        section=section_of_file(draft, path),
        title=title,
        values={"text": text},
        labels={"text": path.rpartition("/")[2]},
        apply=partial(changes.change_text_file, path),
        long_text="text",
    )


def section_of_file(draft: Draft, path: str) -> str:
    """Names the tab that a file belongs to."""
    if path.startswith("solutions/"):
        return "solutions"
    return "datasets" if uses_of_file(draft, path) else "files"


def _single_forms(draft: Draft) -> Iterator[TextForm]:
    manifest = draft.manifest
    yield TextForm(
        name="statement",
        section="statement",
        title="the statement",
        values=shown.statement(draft),
        labels={"title": "Title", "markdown": "Statement"},
        apply=changes.change_statement,
        long_text="markdown",
    )
    labels = _labels(fields_in(rule_groups(manifest)))
    for script in manifest.scripts_with_rules:
        labels |= {f"{script}:{each.key}": each.label for each in script_fields(script)}
    yield TextForm("rules", "rules", "the rules", shown.rules(draft), labels, changes.change_rules)
    yield TextForm(
        name="manifest",
        section="files",
        title=MANIFEST,
        values=shown.manifest_text(draft),
        labels={"manifest": MANIFEST},
        apply=changes.change_manifest,
        long_text="manifest",
    )
    name = "" if draft.paths_below(REFERENCE) else "reference"
    values = {"name": name, "verdict": Verdict.ACCEPTED.value, "main": ""}
    labels = {"name": "Name", "verdict": "Verdict", "main": "What to run"}
    yield TextForm("solutions/new", "solutions", "a new solution", values, labels, None)


def _dataset_forms(draft: Draft) -> Iterator[TextForm]:
    manifest = draft.manifest
    tables = draft.tables("dataset")
    identities = draft.identities("dataset")
    for number, table in enumerate(tables):
        fields = dataset_fields(manifest, table)
        yield TextForm(
            name=f"datasets/{number}",
            section="datasets",
            title=f"the dataset {table['name']}",
            values=show_fields(fields, table),
            labels=_labels(fields),
            apply=partial(changes.change_dataset, number),
            identity=hidden_identity(identities, number),
        )
    fields = new_dataset_fields(manifest)
    values = show_fields(fields, {} if tables else {"name": "sample", "visible": True})
    yield TextForm("datasets/new", "datasets", "a new dataset", values, _labels(fields), None)


def _table_forms(draft: Draft, section: str, repeated: RepeatedTable) -> Iterator[TextForm]:
    tables = draft.tables(repeated.key)
    identities = draft.identities(repeated.key)
    for number, (name, table) in enumerate(zip(repeated.names(tables), tables, strict=True)):
        yield TextForm(
            name=f"{section}/{number}",
            section=section,
            title=repeated.title_of(name),
            values=repeated.show(table),
            labels=_labels(repeated.layout(table).fields),
            apply=partial(changes.change_table, repeated, number),
            identity=hidden_identity(identities, number),
        )
    table = repeated.new_table(len(tables) + 1)
    labels = _labels(repeated.layout(table).fields)
    title = f"a new {repeated.key}"
    yield TextForm(f"{section}/new", section, title, repeated.show(table), labels, None)


def _labels(fields: Iterable[Field]) -> dict[str, str]:
    return {each.key: each.label for each in fields}
