"""Says what part each file of a draft has in the problem."""

from dataclasses import dataclass

from portal.authoring.draft import Draft
from problems.criteria import criteria_of, given_criteria
from problems.dataset import SOLE_INPUT, Dataset
from problems.input_folders import plain_folder
from problems.manifest import Manifest, named_files


@dataclass(frozen=True)
class DatasetFile:
    """A file or a folder that a dataset names."""

    key: str
    """Its part in the dataset, such as `generator` or `input:movies`."""
    label: str
    path: str

    @property
    def is_data(self) -> bool:
        """Whether it is an input, or something that is expected."""
        return self.key.startswith(("input", "expected"))


def shared_files(manifest: Manifest) -> dict[str, str]:
    """Says what each file that serves every dataset is for, by its path."""
    purposes = dict.fromkeys(named_files(manifest.side_files).values(), "side file")
    if manifest.validator:
        purposes[manifest.validator] = "validator"
    if manifest.compare.checker:
        purposes[manifest.compare.checker] = "checker"
    for criterion in criteria_of(manifest):
        if criterion.checker:
            purposes[criterion.checker] = f"checker of {criterion.name}"
    return purposes


def dataset_files(dataset: Dataset) -> list[DatasetFile]:
    """Lists a dataset's own files."""
    files = []
    for name, path in dataset.given_inputs.items():
        label = name if name == SOLE_INPUT else f"input {name}"
        files.append(DatasetFile(f"input:{name}", label, path))
    if dataset.generator:
        files.append(DatasetFile("generator", "generator", dataset.generator.script))
    for name, path in named_files(dataset.side_files).items():
        files.append(DatasetFile(f"side:{name}", "side file", path))
    if dataset.expected:
        files.append(DatasetFile("expected", "expected output", dataset.expected))
    for name, path in given_criteria(dataset).items():
        files.append(DatasetFile(f"expected:{name}", f"expected for {name}", path))
    return files


def uses_of_file(draft: Draft, path: str) -> list[tuple[str, DatasetFile]]:
    """Lists the datasets that name a file or its folder, each with the part that it has there."""
    return [
        (dataset.name, file)
        for dataset in draft.manifest.dataset
        for file in dataset_files(dataset)
        if f"{path}/".startswith(f"{plain_folder(file.path)}/")
    ]


def criterion_purposes(manifest: Manifest, purpose: str) -> list[tuple[str, str]]:
    """Lists the choices that make a file a criterion's `expected` or `checker`, with labels."""
    label = "What is expected for" if purpose == "expected" else "A checker for"
    return [(f"{purpose}:{each.name}", f"{label} {each.name}") for each in criteria_of(manifest)]


def used_paths(draft: Draft) -> set[str]:
    """Gives the path of every file that the manifest names, by itself or by its folder."""
    manifest = draft.manifest
    of_datasets = [file.path for dataset in manifest.dataset for file in dataset_files(dataset)]
    named = [*shared_files(manifest), *of_datasets]
    return {path for each in named for path in draft.paths_below(each)}
