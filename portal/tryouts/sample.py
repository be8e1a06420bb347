"""The visible input from which a tryout starts, as boxes to type in."""

import bz2
import gzip
import io
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.db.grading import ProblemVersion
from core.jobs.limits import MB
from core.storage.blobs import BlobStore, DamagedBlobError
from core.uploads.editing import editable_text, with_lf, with_text
from portal.web.exceptions import FormError
from problems.manifest import Manifest
from problems.path_faults import starts_as_bzip2
from problems.stored import StoredDataset, StoredFile, input_of

MAX_INPUT = 64 << 10
"""The most that one box takes."""
WHOLE_UP_TO = 24 << 10
"""A file up to this size fills its box whole, so that a join or a JSON array still works."""
FIRST_LINES = 40
FILES_OF_A_FOLDER = 5
MAX_UNTYPED = 1 * MB
"""The most input that has no box, and so is used as it is."""


class NoSampleError(Exception):
    """The problem has no input that a tryout could start from. The message says why."""


@dataclass(frozen=True)
class InputBox:
    """One input file, or the start of it."""

    key: str
    name: str
    content: bytes
    is_cut: bool

    @property
    def text(self) -> str:
        """Its text. What is not UTF-8 is read as Latin-1, as old datasets mostly are."""
        text = editable_text(self.content)
        return with_lf(self.content.decode("latin-1")) if text is None else text

    def with_typed(self, typed: str) -> bytes:
        """Gives the typed lines in this file's encoding if they can be, and otherwise in UTF-8."""
        if with_lf(typed) == self.text:
            return self.content
        if editable_text(self.content) is not None:
            return with_text(self.content, typed)
        return with_lf(typed).encode("latin-1" if max(typed, default="") <= "\xff" else "utf-8")


@dataclass(frozen=True)
class Sample:
    """A visible dataset's inputs."""

    dataset: str
    boxes: list[InputBox]
    untyped: list[str]
    """The inputs that are not text."""
    is_fixed: bool
    """Its lines cannot be changed: a supplied script would give the reference's work on them."""

    def holding(self, inputs: Mapping[str, bytes]) -> "Sample":
        """Gives the sample with a tryout's inputs in its boxes."""
        boxes = [replace(box, content=inputs.get(box.key, box.content)) for box in self.boxes]
        return replace(self, boxes=boxes)

    def inputs(self, typed: Mapping[str, str]) -> dict[str, bytes]:
        """Gives each box's content, with what was `typed` under its key."""
        if self.is_fixed:
            return {}
        inputs = {}
        for box in self.boxes:
            content = box.with_typed(typed.get(box.key, box.text))
            if len(content) > MAX_INPUT:
                raise FormError(
                    f"The lines for {box.name} are over {MAX_INPUT >> 10} KB. Keep only a few."
                )
            inputs[box.key] = content
        return inputs


def sample_of(version: ProblemVersion, manifest: Manifest, blobs: BlobStore) -> Sample:
    """Opens the first visible dataset. A hidden one's values and side files are secret too."""
    dataset = next((each for each in manifest.dataset if each.visible), None)
    if dataset is None:
        raise NoSampleError("Every dataset of this problem is hidden, so its code cannot be tried.")
    if dataset.name not in version.datasets:
        raise NoSampleError("This problem’s sample is still being made. Reload in a minute.")
    files = StoredDataset.model_validate(version.datasets[dataset.name]).inputs
    try:
        boxes = [_box(key, files[key], blobs) for key in _first_of_each_input(files)]
    except DamagedBlobError as error:
        raise NoSampleError("Our copy of the sample is damaged. Tell your instructor.") from error
    untyped = {input_of(box.key) for box in boxes if b"\0" in box.content}
    is_fixed = bool(manifest.supplied)
    used_whole = (file for key, file in files.items() if is_fixed or input_of(key) in untyped)
    if sum(file.size for file in used_whole) > MAX_UNTYPED:
        raise NoSampleError("This problem’s input cannot be typed, and its sample is too large.")
    typable = [box for box in boxes if input_of(box.key) not in untyped]
    return Sample(dataset.name, typable, sorted(untyped), is_fixed)


def _first_of_each_input(files: Mapping[str, StoredFile]) -> list[str]:
    seen = Counter[str]()
    keys = []
    for key in files:
        seen[input_of(key)] += 1
        if seen[input_of(key)] <= FILES_OF_A_FOLDER:
            keys.append(key)
    return keys


def _box(key: str, file: StoredFile, blobs: BlobStore) -> InputBox:
    with _opened(file, blobs) as opened:
        head = opened.read(WHOLE_UP_TO + 1)
    is_cut = len(head) > WHOLE_UP_TO
    if is_cut and b"\0" not in head:
        whole_lines = head.splitlines(keepends=True)[:-1]
        head = b"".join(whole_lines[:FIRST_LINES])
    return InputBox(key, file.name, head, is_cut)


def _opened(file: StoredFile, blobs: BlobStore) -> io.BufferedIOBase:
    path = blobs.path(file.blob, file.name)
    if file.name.endswith(".gz"):
        return gzip.GzipFile(path)
    if file.name.endswith(".bz2") and starts_as_bzip2(path):
        return bz2.BZ2File(path)
    return path.open("rb")
