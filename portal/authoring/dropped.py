"""Makes a problem of a dropped folder: the guess that is shown, and the draft once confirmed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.grading import CourseProblem
from core.jobs.limits import MB
from core.services import Services
from portal.authoring.creating import add_problem
from portal.authoring.drop_choices import with_choices
from portal.authoring.release_forms import ProposalForm
from portal.authoring.staging import StagedFiles
from problems.copying import manifest_for_copy
from problems.editor.field_types import COMMAND_LINE
from problems.errors import ProblemError
from problems.guessing.assemble import Assembled, Content, assemble
from problems.guessing.folder import DroppedFolder
from problems.guessing.guess import guess_problem, whole_statement
from problems.guessing.proposal import Use
from problems.problem import MANIFEST


class Drop:
    """A folder that waits to be confirmed. The same files always give the same guess."""

    def __init__(self, services: Services, staged: StagedFiles) -> None:
        self.staged = staged
        self._blobs = services.blobs
        places = {path: self._blobs.location(blob) for path, blob in staged.files.items()}
        self.folder = DroppedFolder(staged.name, places)
        self.guess = guess_problem(self.folder, services.settings.package_names)
        self.faults: Sequence[str] = ()
        """Why no problem can be made of the guess as it is."""
        self.assembled: Assembled | None = None
        try:
            self.assembled = assemble(self.folder, self.guess)
        except ProblemError as error:
            self.faults = error.faults

    @property
    def questions(self) -> list[str]:
        about_the_job = self.assembled.questions if self.assembled else []
        return [*self.faults, *self.guess.questions, *about_the_job]

    @cached_property
    def program(self) -> dict[str, str]:
        """The guessed arguments and answer as the form shows them, if the kind has such."""
        program = getattr(self.assembled.manifest, "program", None) if self.assembled else None
        if program is None:
            return {}
        return {"arguments": COMMAND_LINE.show(program.args), "answer": program.answer}

    @property
    def cut_document(self) -> str | None:
        """The statement's document, if something was cut from it."""
        for path in self.guess.paths(Use.STATEMENT):
            if whole_statement(self.folder, path) != self.guess.statement:
                return path
        return None

    def create(self, db: Session, seat: Seat, form: ProposalForm) -> CourseProblem:
        """Adds the draft that the instructor has confirmed. The caller commits."""
        chosen = with_choices(self.folder, self.guess, self.program, form)
        contents = assemble(self.folder, chosen).files
        files = {path: self._blob_of(content) for path, content in contents.items()}
        files[MANIFEST] = self._blobs.put(manifest_for_copy(self._blobs.read(files[MANIFEST])))
        return add_problem(db, seat, chosen.title, files)

    def _blob_of(self, content: Content) -> str:
        if isinstance(content, bytes):
            return self._blobs.put(content)
        if len(content) == 1:
            return self.staged.files[content[0]]
        return self._blobs.put_blocks(_joined([self.folder.files[path] for path in content]))


def _joined(parts: Sequence[Path]) -> Iterator[bytes]:
    """Reads part files one after the other, each with a line end after its last row."""
    for part in parts:
        last = b"\n"
        with part.open("rb") as file:
            while block := file.read(MB):
                last = block[-1:]
                yield block
        if last != b"\n":
            yield b"\n"
