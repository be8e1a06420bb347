"""Faults in a problem's criteria, and in what its datasets say of them."""

from collections.abc import Iterator

from problems.criteria import Criterion, ManifestWithCriteria, criteria_on
from problems.dataset import Dataset
from problems.key_errors import Key, fault, name_faults, nearest
from problems.path_faults import data_file_faults, missing_file
from problems.problem import Problem


def criterion_faults(problem: Problem) -> Iterator[str]:
    """Finds criteria that do not say what they grade, or name something that is not there."""
    manifest = problem.manifest
    if not isinstance(manifest, ManifestWithCriteria):
        return
    if manifest.criterion:
        yield from name_faults("criterion", [each.name for each in manifest.criterion])
    for number, criterion in enumerate(manifest.criterion):
        key = ("criterion", number)
        yield from _subject(key, criterion, manifest.named_stages)
        if criterion.checker:
            yield from missing_file(problem, (*key, "compare", "checker"), criterion.checker)
    by_name = {each.name: each for each in manifest.criterion}
    for number, dataset in enumerate(manifest.dataset):
        yield from _on_dataset(problem, ("dataset", number, "criteria"), dataset, by_name)


def _subject(key: Key, criterion: Criterion, stages: list[str]) -> Iterator[str]:
    if not (criterion.stage or criterion.counters or criterion.part_files):
        yield fault(key, "it grades nothing. Give it a `stage`, `counters` or `part_files = true`.")
    elif criterion.part_files and (criterion.stage or criterion.counters):
        complaint = "this grades the last stage's rows. Give the rest a criterion of its own."
        yield fault((*key, "part_files"), complaint)
    elif criterion.stage and criterion.stage not in stages:
        advice = nearest(criterion.stage, stages) or " Only a stage with a `name` can be graded."
        yield fault((*key, "stage"), f"no stage is named `{criterion.stage}`.{advice}")
    if criterion.counters and criterion.compare and not criterion.checker:
        complaint = "counters must be equal, unless a `checker` judges them. Remove this."
        yield fault((*key, "compare"), complaint)


def _on_dataset(
    problem: Problem, key: Key, dataset: Dataset, criteria: dict[str, Criterion]
) -> Iterator[str]:
    for name, settings in criteria_on(dataset).items():
        if name not in criteria:
            yield fault((*key, name), f"no criterion has this name.{nearest(name, criteria)}")
        elif settings.points is not None and not criteria[name].has_points:
            complaint = "the criterion has no points of its own. Give it `points` too."
            yield fault((*key, name, "points"), complaint)
        if settings.expected is not None:
            place = (*key, name, "expected")
            yield from data_file_faults(problem, place, settings.expected, is_gzip=False)
