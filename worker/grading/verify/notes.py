"""Tells an instructor about settings that are sound, but may not do what was meant."""

from collections.abc import Iterator

from core.results.verification import Remark
from problems.manifest import Manifest


def setting_notes(manifest: Manifest) -> Iterator[Remark]:
    if not any(dataset.visible for dataset in manifest.dataset):
        yield Remark(
            severity="note",
            message=(
                "No dataset is visible, so students see no sample, no diff and no hint. In an "
                "assignment whose results are withheld, they see only that the checks passed, "
                "even if a script crashes."
            ),
            advice=("To let them try their scripts, make a small dataset visible.",),
        )
    is_compared = manifest.compare.checker is None
    if is_compared and manifest.row_order.kind == "exact" and manifest.keys_decide_order:
        yield Remark(
            severity="note",
            message=(
                'With several reducers, `compare.order = "exact"` passes only solutions whose keys '
                "fall into the same part files as the reference's."
            ),
            advice=("Name the keys in the statement, or remove `compare.order`.",),
        )
