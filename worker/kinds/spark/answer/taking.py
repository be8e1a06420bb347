"""Takes a Spark program's answer out of its jail, as one file of rows."""

import json
import os
import posixpath
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.jobs.limits import MB, Limits
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.program_jail.scratch import Scratch, TooLargeError
from sandbox.runtimes.packages.package import Package
from sandbox.runtimes.python import Interpreter
from sandbox.sandbox import Sandbox
from sandbox.spark.reply import Write
from worker.grading.outcome import Output
from worker.kinds.program.answer import join_parts
from worker.kinds.program.paths import shown_path
from worker.kinds.spark.answer import jailed
from worker.kinds.spark.answer.jailed.compression import compression_of
from worker.kinds.spark.answer.jailed.rows import UNREADABLE_EXIT
from worker.kinds.spark.answer.parts import Part, find_parts
from worker.languages.jailed_reader import package_files

_READER_MEMORY_MB = 2048
_LEAST_READER_SECONDS = 10
_MAIN = b"from reader.rows import main\nmain()\n"
_FORMAT_NAMES = {"text": "text", "csv": "CSV", "json": "JSON", "parquet": "Parquet"}
_NOT_READ = {"orc": "an ORC file", "avro": "an Avro file", "sequence": "a sequence file"}


class UnfitAnswerError(Exception):
    """An answer is there, but cannot be read as the problem asks. The message is for students."""


@dataclass(frozen=True)
class CsvStyle:
    """How a program wrote its CSV parts."""

    has_header: bool | None = None
    """None if that is not known. Then a row with which every part starts counts as one."""
    separator: str = ","

    @classmethod
    def of(cls, writes: Sequence[Write], place: str) -> "CsvStyle":
        """Finds how the CSV at `place` was written: as the last such write there says.

        A folder that was moved there has the style that all the program's CSV has, if it has one.
        A stream's sink is not among the writes.
        """
        of_csv = [each for each in writes if each.format == "csv"]
        there = [each for each in of_csv if f"{each.path}/".startswith(f"{place}/")]
        candidates = there[-1:] or of_csv
        # Spark reads a backslash and a t as a tab.
        styles = {cls(each.has_header, each.separator.replace("\\t", "\t")) for each in candidates}
        return styles.pop() if len(styles) == 1 else cls()


@dataclass(frozen=True)
class AnswerReader:
    """Reads the answers to one problem. Whatever needs decoding is decoded in a jail."""

    sandbox: Sandbox
    python: Interpreter
    packages: tuple[Package, ...]
    limits: Limits
    format: str = "auto"

    def take(self, scratch: Scratch, place: str, style: CsvStyle, folder: Path) -> Output | None:
        """Writes the rows of the file or the folder at `place` into `folder`.

        Gives None if there is no answer. Raises `TooLargeError` and `UnfitAnswerError`.
        """
        parts = find_parts(scratch, place)
        if parts is None:
            return None
        copies = self._copies(scratch, parts, folder / "parts")
        formats = {part: _format_of(part, copy) for part, copy in copies.items()}
        for part, found in formats.items():
            self._refuse_if_unfit(part, found)
        may_repeat_a_header = style.has_header is not False and [*formats.values()].count("csv") > 1
        is_encoded = "parquet" in formats.values() or any(compression_of(p.name) for p in copies)
        answer = folder / "answer"
        if may_repeat_a_header or is_encoded or any(part.columns for part in copies):
            self._decode(copies, formats, style, answer)
        else:
            join_parts(list(copies.values()), answer, self.limits)
        shutil.rmtree(folder / "parts", ignore_errors=True)
        return Output(answer)

    def _copies(self, scratch: Scratch, parts: Sequence[Part], folder: Path) -> dict[Part, Path]:
        if sum(part.size for part in parts) > self.limits.output_mb * MB:
            raise TooLargeError(Ending.OUTPUT)
        copies = {}
        for number, part in enumerate(parts):
            # The program has ended, so a part that has changed since it was listed is no answer.
            if taken := scratch.take(part.path, folder / str(number), part.size, most_files=1):
                copies[part] = taken[0]
        return copies

    def _refuse_if_unfit(self, part: Part, found: str) -> None:
        where = (
            f"`{shown_path(posixpath.dirname(part.path))}/`"
            if part.name.startswith("part-")
            else f"`{shown_path(part.path)}`"
        )
        if found in _NOT_READ:
            asked = _FORMAT_NAMES.get(self.format, "text, CSV, JSON or Parquet")
            raise UnfitAnswerError(f"The answer at {where} has {_NOT_READ[found]}. Write {asked}.")
        if self.format == "parquet" and found != "parquet":
            raise UnfitAnswerError(
                f"The answer at {where} is not Parquet, which this problem asks for. "
                "Write it with `write.parquet`."
            )
        if self.format not in ("auto", "parquet") and found == "parquet":
            raise UnfitAnswerError(
                f"The answer at {where} is Parquet, as `save` writes unless it is given a format. "
                f"This problem asks for {_FORMAT_NAMES[self.format]}: use `write.{self.format}`."
            )

    def _decode(
        self, copies: dict[Part, Path], formats: dict[Part, str], style: CsvStyle, answer: Path
    ) -> None:
        """Has a jail print the rows. It gets the parts as one file, as there may be thousands."""
        packed = answer.with_name("packed")
        with packed.open("wb") as target:
            for copy in copies.values():
                with copy.open("rb") as source:
                    shutil.copyfileobj(source, target)
        files: dict[str, bytes | Path] = {"main.py": _MAIN, "packed": packed}
        files |= package_files(Path(jailed.__file__).parent, "reader")
        limits = Limits(
            memory_mb=_READER_MEMORY_MB,
            cpu_seconds=max(self.limits.cpu_seconds, _LEAST_READER_SECONDS),
            output_mb=self.limits.output_mb,
        )
        script_run = run_program(
            Program("main.py", files, packages=self.packages),
            self.python,
            limits,
            self.sandbox.workspace,
            answer,
            _requests(copies, formats, style),
            is_student_code=False,
        )
        packed.unlink()
        if script_run.ending is Ending.CRASH and script_run.exit_code == 1:
            said = script_run.stderr.decode(errors="replace")
            raise SandboxError(f"The reader of answers failed: {said}")
        if script_run.ending in (Ending.CRASH, Ending.MEMORY):
            is_known = script_run.exit_code == UNREADABLE_EXIT
            part = list(copies)[int(script_run.stderr.split()[-1])] if is_known else None
            name = f"`{shown_path(part.path)}`" if part else "A file of the answer"
            raise UnfitAnswerError(
                f"{name} cannot be read. It is damaged, or not what its name says."
            )
        if script_run.ending is not Ending.OK:
            raise TooLargeError(script_run.ending)


def _requests(
    copies: dict[Part, Path], formats: dict[Part, str], style: CsvStyle
) -> Iterator[bytes]:
    """Yields the reader's input: the style, and then a line for each part."""
    yield json.dumps([style.has_header, style.separator]).encode() + b"\n"
    start = 0
    for part, copy in copies.items():
        size = copy.stat().st_size
        fields = [start, size, formats[part], compression_of(part.name), part.columns]
        yield json.dumps(fields).encode() + b"\n"
        start += size


def _format_of(part: Part, copy: Path) -> str:
    """Tells a part's format by its name or, since Spark is not the only writer, by its ends."""
    with copy.open("rb") as file:
        first = file.read(4)
        file.seek(max(0, file.seek(0, os.SEEK_END) - 4))
        last = file.read(4)
    if first == last == b"PAR1":
        return "parquet"
    if first == b"SEQ\x06":
        return "sequence"
    endings = part.name.split(".")[1:]
    known = ("parquet", "orc", "avro", "csv", "json") if part.name.startswith("part-") else ()
    return next((each for each in known if each in endings), "text")
