"""Tells an instructor about settings that are sound, but may not do what was meant."""

from collections.abc import Iterator

from core.results.verification import Remark
from problems.manifest import Manifest


def setting_notes(manifest: Manifest) -> Iterator[Remark]:
    """Gives the notes that any kind of problem may get, and then those of its own kind."""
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
    yield from manifest.notes()
