"""What each section of the editor shows of a draft, for the template of the same name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from core.db.grading import ProblemVersion
from portal.authoring import shown
from portal.authoring.attachments import REPLACE
from portal.authoring.draft import Draft
from portal.authoring.editing import CHANGE_ROUTES, repeated_table_of
from portal.authoring.editor import ProblemEditor
from portal.authoring.file_parts import (
    DatasetFile,
    criterion_purposes,
    dataset_files,
    shared_files,
    uses_of_file,
)
from portal.authoring.manifest_fields import (
    dataset_fields,
    new_dataset_fields,
    rule_groups,
    script_fields,
)
from portal.authoring.releasing import latest_version
from portal.authoring.text_files import FirstLines, first_lines
from portal.problems.pictures import draft_pictures
from problems.consistency import FILED_VERDICTS
from problems.criteria import checkers_of, given_criteria
from problems.dataset import Dataset
from problems.editor.fields import Field
from problems.input_folders import input_paths
from problems.stored import StoredDataset, StoredFile

Context = dict[str, Any]
_LINES = 5


@dataclass(frozen=True)
class MadeFile:
    """An input or an expected output that verifying makes."""

    label: str
    maker: str
    start: FirstLines | None
    """As it was last made, if it has been."""


@dataclass(frozen=True)
class ShownDataset:
    """A dataset, with what its card and its form show."""

    dataset: Dataset
    fields: list[Field]
    files: list[tuple[DatasetFile, FirstLines | None]]
    made: list[MadeFile]
    purposes: list[tuple[str, str]]
    """The choices for what a new file is."""
    stamped_files: dict[str, str]


def _statement(editor: ProblemEditor, draft: Draft) -> Context:
    return {"pictures": draft_pictures(editor.problem)}


def _repeated_tables(section: str, editor: ProblemEditor, draft: Draft) -> Context:
    manifest = draft.manifest
    repeated = repeated_table_of(manifest, section)
    tables = draft.tables(repeated.key)
    input_names = [name for dataset in manifest.dataset for name in dataset.input_names]
    return {
        "repeated": repeated,
        "stamped_files": {},
        "change_route": CHANGE_ROUTES[section],
        "layouts": [repeated.layout(table) for table in tables],
        "new_layout": repeated.layout(repeated.new_table(len(tables) + 1)),
        "suggestions": repeated.suggestions(tables, input_names),
    }


def _criteria(editor: ProblemEditor, draft: Draft) -> Context:
    """Stamps the forms with the files that go when a criterion is removed."""
    manifest = draft.manifest
    expected = [path for dataset in manifest.dataset for path in given_criteria(dataset).values()]
    files = shown.files_among(draft, [*expected, *checkers_of(manifest)])
    return _repeated_tables("criteria", editor, draft) | {"stamped_files": files}


def _rules(editor: ProblemEditor, draft: Draft) -> Context:
    manifest = draft.manifest
    return {
        "groups": rule_groups(manifest),
        "fields_by_script": {name: script_fields(name) for name in manifest.scripts_with_rules},
    }


def _datasets(editor: ProblemEditor, draft: Draft) -> Context:
    manifest = draft.manifest
    version = latest_version(editor.db, editor.problem)
    datasets = []
    for dataset, table in zip(manifest.dataset, draft.tables("dataset"), strict=True):
        files = dataset_files(dataset)
        datasets.append(
            ShownDataset(
                dataset=dataset,
                fields=dataset_fields(manifest, table),
                files=[(file, _start_of(draft, file)) for file in files],
                made=_made_files(draft, dataset, version),
                purposes=_purposes(dataset) + criterion_purposes(manifest, "expected"),
                stamped_files=shown.files_within(draft, [file.path for file in files]),
            )
        )
    return {
        "datasets": datasets,
        "new_fields": new_dataset_fields(manifest),
        "is_made_from_draft": version is not None and version.files == draft.files,
    }


def _start_of(draft: Draft, file: DatasetFile) -> FirstLines | None:
    """Reads the first lines of a file of data, or of the first file of a folder."""
    paths = input_paths(file.path, draft.files) if file.is_data else []
    return first_lines(draft.blobs, draft.files[paths[0]], paths[0], _LINES) if paths else None


def _made_files(draft: Draft, dataset: Dataset, version: ProblemVersion | None) -> list[MadeFile]:
    stored = version.datasets.get(dataset.name) if version else None
    made = StoredDataset.model_validate(stored) if stored else None

    def start_of(file: StoredFile | None) -> FirstLines | None:
        return first_lines(draft.blobs, file.blob, file.name, _LINES) if file else None

    files = [
        MadeFile(name, "the generator", start_of(made.inputs.get(name) if made else None))
        for name in (dataset.generator.inputs if dataset.generator else ())
    ]
    if not dataset.expected:
        start = start_of(made.expected if made else None)
        files.append(MadeFile("expected output", "the reference solution", start))
    return files


def _purposes(dataset: Dataset) -> list[tuple[str, str]]:
    """Lists what a new file can be to a dataset. The first, the default, replaces nothing."""

    def replacing(label: str, path: str | None) -> str:
        return f"{label}, in place of {path.rpartition('/')[2]}" if path else label

    purposes = [("", "Choose…")] if dataset.input_names else []
    for name, path in dataset.given_inputs.items():
        label = "The input" if len(dataset.input_names) == 1 else f"The input {name}"
        purposes.append((REPLACE + name, replacing(label, path)))
    generator = dataset.generator.script if dataset.generator else None
    return [
        *purposes,
        ("input", "Another input" if dataset.input_names else "An input"),
        ("generator", replacing("A script that generates the input", generator)),
        ("expected", replacing("The expected output", dataset.expected)),
        ("side", "A side file that the job may open"),
    ]


def _solutions(editor: ProblemEditor, draft: Draft) -> Context:
    return {"folders": draft.problem.solution_folders, "filed_verdicts": FILED_VERDICTS}


def _files(editor: ProblemEditor, draft: Draft) -> Context:
    manifest = draft.manifest
    paths = sorted(path for path in draft.files if not path.startswith("solutions/"))
    users: dict[str, dict[str, None]] = {path: {} for path in paths}
    for dataset in manifest.dataset:
        for file in dataset_files(dataset):
            for path in draft.paths_below(file.path):
                users.get(path, {})[dataset.name] = None
    return {
        "users_by_path": {path: list(names) for path, names in users.items()},
        "purposes": shared_files(manifest),
        "criterion_purposes": criterion_purposes(manifest, "checker"),
    }


def file_context(draft: Draft, path: str) -> Context:
    """Gives what the page of one file says of it."""
    uses = [f"{file.label} of {name}" for name, file in uses_of_file(draft, path)]
    if shared := shared_files(draft.manifest).get(path):
        uses.append(shared)
    folder = "/".join(path.split("/")[:3])
    return {
        "file_uses": uses,
        "start": first_lines(draft.blobs, draft.files[path], path, count=100),
        "siblings": sorted(draft.paths_below(folder)) if path.startswith("solutions/") else [],
        "folder": folder,
    }


SECTIONS: dict[str, Callable[[ProblemEditor, Draft], Context]] = {
    "statement": _statement,
    "stages": partial(_repeated_tables, "stages"),  # whichever list the problem's kind declares
    "criteria": _criteria,
    "rules": _rules,
    "datasets": _datasets,
    "solutions": _solutions,
    "files": _files,
}
"""By the name in each section's address."""
