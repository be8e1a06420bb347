"""Compares two versions of a problem: which datasets were renamed, and whether grading differs."""

from collections.abc import Sequence

from core.course.points import dataset_ids
from core.db.grading import ProblemVersion
from core.results.report import scored_name
from core.storage.blobs import BlobStore, DamagedBlobError
from problems.criteria import Criterion, checkers_of, criteria_of, given_criteria, scored_criteria
from problems.dataset import Dataset
from problems.input_folders import input_paths, plain_folder
from problems.loader import parse_manifest
from problems.manifest import Manifest
from problems.problem import MANIFEST, REFERENCE
from problems.stored import StoredDataset, file_key, stored_manifest


def renamed_datasets(new: ProblemVersion, blobs: BlobStore) -> dict[str, str]:
    """Finds the datasets that a version to be published renames: each old name by its new one.

    A name that has gone and one that has come are the same dataset if their files are the same, or
    else if they stand in the same place. A criterion's points go with their dataset.
    """
    if not new.problem.published:
        return {}
    old = new.problem.current
    try:
        before, after = _as_written(old, blobs), _as_written(new, blobs)
    except DamagedBlobError:  # publishing is how a damaged version is replaced
        return {}
    datasets = _old_dataset_names(old, before.dataset, new, after.dataset)
    criteria = _old_criterion_names(criteria_of(before), criteria_of(after))
    scored = {}
    for dataset in after.dataset:
        old_dataset = datasets.get(dataset.name, dataset.name)
        for each in scored_criteria(after, dataset):
            name = each.criterion.name
            old_name = scored_name(old_dataset, criteria.get(name, name))
            if old_name != each.name:
                scored[each.name] = old_name
    return datasets | scored


def _old_criterion_names(before: Sequence[Criterion], after: Sequence[Criterion]) -> dict[str, str]:
    """Pairs each name that has come with one that has gone, if they grade the same thing."""
    old_names = {each.name for each in before}
    new_names = {each.name for each in after}
    gone = {each.subject: each.name for each in before if each.name not in new_names}
    added = {each.subject: each.name for each in after if each.name not in old_names}
    return {name: gone[subject] for subject, name in added.items() if subject in gone}


def _old_dataset_names(
    old: ProblemVersion, before: Sequence[Dataset], new: ProblemVersion, after: Sequence[Dataset]
) -> dict[str, str]:
    gone = [each for each in before if each.name not in new.outline]
    added = [each for each in after if each.name not in old.outline]
    old_names: dict[str, str] = {}
    for dataset in added:
        same = [each for each in gone if _source_of(each, old) == _source_of(dataset, new)]
        if same:
            old_names[dataset.name] = same[0].name
            gone.remove(same[0])
    if len(after) >= len(before):  # or the later ones have moved up, and places say nothing
        for earlier, dataset in zip(before, after, strict=False):
            is_unmatched = earlier in gone and dataset in added and dataset.name not in old_names
            if is_unmatched and earlier.visible == dataset.visible:
                old_names[dataset.name] = earlier.name
    return old_names


def grade_alike(old: ProblemVersion, new: ProblemVersion, blobs: BlobStore) -> bool:
    """Whether two versions have the same data and rules, whatever their names and points."""
    try:
        return old is new or _grading_of(old, blobs) == _grading_of(new, blobs)
    except DamagedBlobError:
        return False


def _as_written(version: ProblemVersion, blobs: BlobStore) -> Manifest:
    return parse_manifest(blobs.read(version.files[MANIFEST], MANIFEST))


def _source_of(dataset: Dataset, version: ProblemVersion) -> object:
    """Gathers what a dataset's inputs are made from, wherever they lie in the problem."""
    generated = None
    if generator := dataset.generator:
        generated = (version.files[generator.script], generator.args, generator.inputs)
    return _given_blobs(dataset, version), generated, dataset.arguments


def _given_blobs(dataset: Dataset, version: ProblemVersion) -> dict[str, str]:
    """Gives the blob of each input file that is not generated, by its key in a `StoredDataset`."""
    blobs = {}
    for name, typed in dataset.given_inputs.items():
        for path in input_paths(typed, version.files):
            within = path.removeprefix(f"{plain_folder(typed)}/")
            key = name if path == typed else file_key(name, within)
            blobs[key] = version.files[path]
    return blobs


def _grading_of(version: ProblemVersion, blobs: BlobStore) -> object:
    """Gathers all that a verdict depends on."""
    files = version.files
    manifest = stored_manifest(files, blobs)
    ids = dataset_ids(version)
    apart = {"title", "seed", "validator", "side_files", "dataset", "criterion"}
    return (
        manifest.model_dump(exclude=apart),
        [each.model_dump(exclude={"name", "points"}) for each in criteria_of(manifest)],
        [files[checker] for checker in checkers_of(manifest)],
        sorted(ids.values()),
        [each.has_points for each in criteria_of(manifest)],
        [files.get(f"{REFERENCE}/{script}") for script in manifest.supplied],
        [(ids.get(each.name), _data_of(each, manifest, version)) for each in manifest.dataset],
    )


def _data_of(dataset: Dataset, manifest: Manifest, version: ProblemVersion) -> object:
    files = version.files
    if dataset.name in version.datasets:
        made = StoredDataset.model_validate(version.datasets[dataset.name])
        inputs = {key: file.blob for key, file in made.inputs.items()}
        expected = [file.blob for file in (made.expected, *made.criteria.values())]
    else:  # a bundled problem is published before its datasets are made
        inputs = _given_blobs(dataset, version)
        given = (dataset.expected or "", *given_criteria(dataset).values())
        expected = [files.get(path, "") for path in given]
    sides = {name: files[path] for name, path in manifest.side_files_of(dataset).items()}
    settings = {key: value for key, value in dataset.own_settings.items() if key != "criteria"}
    return inputs, expected, sides, dataset.visible, dataset.cpu_seconds, settings
