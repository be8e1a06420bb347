"""Puts the faults of `problem.toml` into the words of the forms, and finds the field of each."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from portal.authoring.draft import Draft
from portal.authoring.text_forms import TextForm, text_forms
from problems.errors import ProblemError
from problems.problem import MANIFEST, REFERENCE, STATEMENT

_FAULT = re.compile(rf"{re.escape(MANIFEST)}, (?P<key>.+?): (?P<complaint>.*)", re.DOTALL)
_OF_A_TABLE = re.compile(r"(?P<list>\w+)(?:\[(?P<number>\d+)\]\.?(?P<key>.*))?", re.DOTALL)
_OF_A_SCRIPT = re.compile(r"rules\.script\.(?P<script>.+\.py)\.(?P<key>imports|forbid).*")
_INDEX = re.compile(r"\[\d+\]")
_KEY_AS_CODE = re.compile(
    r"(?P<verb>\b[Ss]et )?(?<!mean )`(?P<key>[a-z_.]+)(?: = (?P<value>[^`]+))?`"
)

_PARTS = {
    "input": "its input",
    "generator": "its generator",
    "expected": "its expected output",
    "side_files": "its side files",
    "criteria": "its criteria",
    "compare.checker": "its checker",
    "compare": "“How it is compared”",
}
"""The keys of a table that have no field of their own."""
_SHARED_FILES = {
    "side_files": "The side files",
    "validator": "The validator",
    "compare.checker": "The checker",
}
_PHRASES = {
    r"Give it an `input` or a `generator`": "Give it an input or a generator",
    r"Give it a `stage`, `counters` or `part_files = true`": (
        "Name a stage or counters, or tick the box for part files"
    ),
    r"\b(an?|exactly one) (one-character )?`(name|checker|reducer|separator)`": r"\1 \2\3",
    r"Give it `points` too": "Give it points too",
    r"give a stage `repeat`": "give a stage “Rounds, at most”",
    r"(Add|use) `chain`": "tick “Run as many jobs as a student hands in”",
    r"remove `own_pipeline`": "untick “Students may hand in a pipeline.toml”",
    r"Add `values = \{ (\S+) = \"\.\.\.\" \}` there": r"Add `\1=…` under “Values” there",
    r"as in `\[2, 3\]`": "as in `2, 3`",
    r'`compare.format = "json"`': "“Format” to JSON",
    r"this key is required\. Add it": "this is needed too. Fill it in",
    r"this key takes": "this takes",
    r"text in quotes": "text",
    r"name in quotes": "name",
    r"in the problem's folder": "in the draft",
    r"Add it, or correct the path": "Upload it again",
    r"Name each: ": "Name each: set ",
    r"the criterion's `compare`": "how the criterion is compared",
    r"a `compare.tolerance`": "a tolerance",
    r"\. tick": ". Tick",
}
"""What a complaint says in TOML's terms that no field's label would replace well."""
_OF_FILES = {
    rf"{REFERENCE}/: add (.*), which": ("solutions", r"The reference solution lacks \1, which"),
    r"(solutions/\S+): ": ("solutions", r"`\1`: "),
    re.escape(STATEMENT): ("statement", "The statement"),
}


@dataclass(frozen=True)
class FormFault:
    """A fault as somebody who uses the forms is told it, and where they can mend it."""

    text: str
    section: str
    anchor: str = ""
    """The id of its field in that section's page, or of its form if it is of no one field."""


def worded(draft: Draft, faults: Iterable[str]) -> list[FormFault]:
    """Words faults for the forms. One in a key that no form edits stays as it is."""
    forms = text_forms(draft)
    return [_worded(fault, draft, forms) for fault in faults]


@contextmanager
def in_form_words(draft: Draft) -> Iterator[None]:
    """Words the faults that the block raises, by the forms of a draft that it leaves unbroken."""
    try:
        yield
    except ProblemError as error:
        raise ProblemError(*(each.text for each in worded(draft, error.faults))) from error


def advice_in_form_words(draft: Draft) -> Callable[[str], str]:
    """Gives a function that words what verifying says, where that names keys of the rules."""
    return partial(_plain, form=text_forms(draft)["rules"], draft=draft)


def as_sentence(title: str) -> str:
    """Begins a title with a capital, and leaves the names in it as they are."""
    return title[:1].upper() + title[1:]


def _worded(fault: str, draft: Draft, forms: Mapping[str, TextForm]) -> FormFault:
    found = _FAULT.fullmatch(fault)
    if found is None:
        for start, (section, words) in _OF_FILES.items():
            if re.match(start, fault):
                return FormFault(re.sub(start, words, fault, count=1), section)
        return FormFault(fault, "files")
    key, complaint = found["key"], found["complaint"]
    sections = {each.key: name for name, each in draft.manifest.editor_fields.by_section.items()}
    sections["dataset"] = "datasets"
    table = _OF_A_TABLE.fullmatch(key)
    if table and table["list"] in sections:
        section = sections[table["list"]]
        if table["number"] is None:
            return FormFault(f"{section.capitalize()}: {complaint}", section, "new")
        form = forms.get(f"{section}/{int(table['number']) - 1}", forms[f"{section}/new"])
        return _of_a_table(form, _INDEX.sub("", table["key"]), _plain(complaint, form, draft))
    form = forms["statement" if key == "title" else "rules"]
    complaint = _plain(complaint, form, draft)
    key = _INDEX.sub("", _OF_A_SCRIPT.sub(r"\g<script>:\g<key>", key))
    for shared, words in _SHARED_FILES.items():
        if f"{key}.".startswith(f"{shared}."):
            return FormFault(f"{words}: {complaint}", "files")
    if key.startswith("rules.script."):
        script = key.removeprefix("rules.script.")
        anchor = f"rules-{script}:imports"
        return FormFault(f"The rules for `{script}`: {complaint}", "rules", anchor)
    if name := _field_of(form, key):
        return FormFault(_of_a_field(form, name, complaint), form.section, f"{form.anchor}-{name}")
    return FormFault(fault, "files", "manifest-manifest")


def _of_a_table(form: TextForm, key: str, complaint: str) -> FormFault:
    title = as_sentence(form.title)
    part = next((part for part in _PARTS if f"{key}.".startswith(f"{part}.")), None)
    name = _field_of(form, key)
    if name and (part is None or key.startswith(name)):
        text = f"{title}, {_of_a_field(form, name, complaint)}"
        return FormFault(text, form.section, f"{form.anchor}-{name}")
    subject = f"{title}, {_PARTS[part]}" if part else title
    return FormFault(f"{subject}: {complaint}", form.section, form.anchor)


def _of_a_field(form: TextForm, name: str, complaint: str) -> str:
    joint = " " if complaint.startswith("should ") else ": "
    return f"{form.label_of(name)}{joint}{complaint}"


def _field_of(form: TextForm, key: str) -> str | None:
    """Finds the field for a key. The key may be of one item of its value, or of a whole group."""
    if key.startswith("mapper."):
        source = key.removeprefix("mapper.")
        for name, value in form.values.items():
            if name.startswith("source-") and value == source:
                return name
    while key:
        for name in form.labels:
            if name in (key, f"{key}-0"):  # the first of several rows stands for their key
                return name
        if "." not in key:
            return next((name for name in form.labels if name.startswith(f"{key}.")), None)
        key = key.rpartition(".")[0]
    return None


def _plain(complaint: str, form: TextForm, draft: Draft) -> str:
    """Replaces the keys that a complaint names with their fields' labels."""
    for phrase, words in _PHRASES.items():
        complaint = re.sub(phrase, words, complaint)
    datasets = draft.manifest.dataset
    own_names = {name for each in datasets for name in (each.name, *each.input_names)}

    def labelled(found: re.Match[str]) -> str:
        names = [name for name in form.labels if f".{name}".endswith(f".{found['key']}")]
        if not names or found["key"] in own_names:
            return found[0]
        label = form.label_of(min(names, key=len))
        verb = found["verb"] or ""
        if found["value"] is None:
            return verb + label
        if verb and found["value"] == "false":
            return f"{'Untick' if verb[0] == 'S' else 'untick'} {label}"
        value = re.sub(r'[\[\]",]', "", found["value"])
        return f"{verb}{label} to `{value}`" if verb else f"{label} set to `{value}`"

    return _KEY_AS_CODE.sub(labelled, complaint)
