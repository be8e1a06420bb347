"""Drops files without a portal, and words what was made of them."""

import io
import tomllib

from core.settings import Settings
from core.storage.blobs import BlobStore
from core.uploads.unpack import Source
from portal.authoring.receiving import receive_drop
from problems.guessing.assemble import assemble
from problems.guessing.folder import DroppedFolder
from problems.guessing.guess import guess_problem
from problems.guessing.proposal import Use
from problems.problem import Problem
from tests.support.dropped.pieces import as_bytes


class Guessed:
    """The guess about some files, which are dropped as the folder `word-count`."""

    def __init__(self, files, scratch):
        self._blobs = blobs = BlobStore(scratch / "blobs")
        dropped = as_bytes(files).items()
        staged = receive_drop(
            blobs, [Source(f"word-count/{path}", io.BytesIO(content)) for path, content in dropped]
        )
        places = {path: blobs.location(blob) for path, blob in staged.files.items()}
        self.folder = DroppedFolder(staged.name, places)
        self.proposal = guess_problem(self.folder, Settings().package_names)
        self.assembled = assemble(self.folder, self.proposal)
        self.questions = [*self.proposal.questions, *self.assembled.questions]
        self.keys = tomllib.loads(self.assembled.files["problem.toml"].decode())

    @property
    def problem(self):
        files = {}
        for path, content in self.assembled.files.items():
            if not isinstance(content, bytes):
                parts = [self.folder.files[each].read_bytes() for each in content]
                content = b"\n".join(parts)
            files[path] = self._blobs.location(self._blobs.put(content))
        return Problem(self.assembled.manifest, files)

    @property
    def datasets(self):
        """In the words of `Folder.datasets`."""
        proposal = self.proposal
        found = {}
        for name in [*proposal.datasets, ""]:
            inputs = [
                f"{proposal.placements[path].name}={path}".removeprefix("=")
                for path in proposal.paths(Use.INPUT, name)
            ]
            if files := inputs + [f">{path}" for path in proposal.paths(Use.EXPECTED, name)]:
                found[f"+{name}" if name in proposal.visible else name] = " ".join(files)
        return found

    @property
    def solutions(self):
        """In the words of `Folder.solutions`."""
        return {
            name if name == verdict else f"{verdict}/{name}": " ".join(
                self.proposal.paths(Use.SOLUTION, name)
            )
            for name, verdict in self.proposal.verdicts.items()
        }
