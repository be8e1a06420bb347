"""What each section of the editor shows of a draft, for the template of the same name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from portal.authoring import shown
from portal.authoring.attachments import criterion_purposes, dataset_files, shared_files
from portal.authoring.draft import Draft
from portal.authoring.editing import CHANGE_ROUTES, repeated_table_of
from portal.authoring.form_words import faults_of_tables
from portal.authoring.manifest_fields import (
    dataset_fields,
    new_dataset_fields,
    rule_groups,
    script_fields,
)
from portal.authoring.table_identity import hidden_identity
from problems.consistency import FILED_VERDICTS
from problems.criteria import checkers_of, given_criteria
from problems.dataset import Dataset
from problems.editor.fields import FieldGroup, show_fields
from problems.editor.kind_fields import FormLayout
from problems.manifest import Manifest
from problems.problem import REFERENCE

Context = dict[str, Any]


@dataclass(frozen=True)
class ShownTable:
    """The form for one table of a list, such as a dataset."""

    name: str
    layout: FormLayout
    values: dict[str, str]
    identity: dict[str, str]
    """The hidden fields by which the form finds its table again."""


@dataclass(frozen=True)
class ShownDataset:
    """A dataset, its form and its files."""

    dataset: Dataset
    form: ShownTable
    files: list[tuple[str, str]]
    """The path of each, and what it is for."""
    stamped_files: dict[str, str]


def tabs(manifest: Manifest) -> dict[str, str]:
    """Gives the label of each section that a problem has, by the name in its address."""
    labels = {name: name.capitalize() for name in SECTIONS}
    for section in CHANGE_ROUTES:
        if repeated := manifest.editor_fields.by_section.get(section):
            labels[section] = repeated.plural.capitalize()
        else:
            del labels[section]
    return labels


def _statement(draft: Draft, manifest: Manifest) -> Context:
    return {"values": shown.statement(draft)}


def _repeated_tables(section: str, draft: Draft, manifest: Manifest) -> Context:
    repeated = repeated_table_of(manifest, section)
    tables = draft.tables(repeated.key)
    names = repeated.names(tables)
    identities = draft.identities(repeated.key)
    forms = []
    for number, table in enumerate(tables):
        identity = hidden_identity(identities, number)
        layout = repeated.layout(table)
        forms.append(ShownTable(names[number], layout, repeated.show(table), identity))
    new_table = repeated.new_table(len(tables) + 1)
    input_names = [name for dataset in manifest.dataset for name in dataset.input_names]
    return {
        "repeated": repeated,
        "stamped_files": {},
        "change_route": CHANGE_ROUTES[section],
        "faults": faults_of_tables(manifest, repeated.key),
        "forms": forms,
        "new_form": ShownTable("", repeated.layout(new_table), repeated.show(new_table), {}),
        "suggestions": repeated.suggestions(tables, input_names),
    }


def _criteria(draft: Draft, manifest: Manifest) -> Context:
    """Stamps the forms with the files that go when a criterion is removed."""
    expected = [path for dataset in manifest.dataset for path in given_criteria(dataset).values()]
    files = shown.files_among(draft, [*expected, *checkers_of(manifest)])
    return _repeated_tables("criteria", draft, manifest) | {"stamped_files": files}


def _rules(draft: Draft, manifest: Manifest) -> Context:
    return {
        "groups": rule_groups(manifest),
        "faults": faults_of_tables(manifest, "rules", "own_pipeline"),
        "fields_by_script": {name: script_fields(name) for name in manifest.scripts_with_rules},
        "values": shown.rules(draft),
    }


def _datasets(draft: Draft, manifest: Manifest) -> Context:
    tables = draft.tables("dataset")
    identities = draft.identities("dataset")
    datasets = []
    for number, dataset in enumerate(manifest.dataset):
        layout = FormLayout([FieldGroup("", dataset_fields(manifest, tables[number]))])
        values = shown.dataset(manifest, tables[number])
        form = ShownTable(dataset.name, layout, values, hidden_identity(identities, number))
        files = dataset_files(dataset)
        stamped_files = shown.files_within(draft, [path for path, _ in files])
        datasets.append(ShownDataset(dataset, form, files, stamped_files))
    new_fields = new_dataset_fields(manifest)
    new_dataset = {} if datasets else {"name": "sample", "visible": True}
    return {
        "datasets": datasets,
        "criterion_purposes": criterion_purposes(manifest, "expected"),
        "new_fields": new_fields,
        "new_values": show_fields(new_fields, new_dataset),
    }


def _solutions(draft: Draft, manifest: Manifest) -> Context:
    folders = draft.problem.solution_folders
    return {
        "folders": folders,
        "has_reference": REFERENCE in folders,
        "filed_verdicts": FILED_VERDICTS,
    }


def _files(draft: Draft, manifest: Manifest) -> Context:
    return {
        "paths": [path for path in draft.files if not path.startswith("solutions/")],
        "purposes": shared_files(manifest),
        "criterion_purposes": criterion_purposes(manifest, "checker"),
    }


SECTIONS: dict[str, Callable[[Draft, Manifest], Context]] = {
    "statement": _statement,
    "stages": partial(_repeated_tables, "stages"),  # whichever list the problem's kind declares
    "criteria": _criteria,
    "rules": _rules,
    "datasets": _datasets,
    "solutions": _solutions,
    "files": _files,
}
"""By the name in each section's address, in the order of the tabs."""
