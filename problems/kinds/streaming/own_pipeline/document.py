"""Reads a student's `pipeline.toml`, and places each mistake at its line."""

import re
import tomllib
from functools import cached_property
from itertools import islice
from typing import Any, Literal

from pydantic import Field, ValidationError

from core.base import Frozen
from core.results.report import Finding
from core.text.display import one_row
from core.uploads.mend import plain_text
from core.uploads.varying import PIPELINE_FILE
from problems.key_errors import Key, key_complaints, key_name
from problems.kinds.streaming.own_pipeline.commands import command_complaints, shorten_commands
from problems.kinds.streaming.stage import Stage
from problems.kinds.streaming.stage_faults import Complaints
from problems.toml_limits import MAX_MANIFEST, depth_fault, statements_in

MAX_MISTAKES = 20
_LONGEST_MESSAGE = 500
_LONGEST_KEY = 100
_UNREADABLE = "\N{REPLACEMENT CHARACTER}"
_PARSERS_PLACE = re.compile(r"(?s)(.*) \(at (?:line (\d+), column \d+|end of document)\)")
_LOOK_ALIKE = re.compile("[\u2018-\u201e\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}]")
_START = 'Start each job with a line `[[stage]]`, and then one such as `mapper = "mapper.py"`.'
_MISPLACED_KEYS = dict.fromkeys(Stage.model_fields, "put a line `[[stage]]` above this one.")


class _Keys(Frozen):
    stage: tuple[Stage, ...] = Field(default=(), max_length=50)


class MistakesError(Exception):
    """The file cannot be used, for the reasons in `findings`."""

    def __init__(self, *findings: Finding) -> None:
        self.findings = findings


class Document:
    """The text of a `pipeline.toml`, in whichever encoding and line endings an editor gave it."""

    def __init__(self, content: bytes) -> None:
        self._is_too_large = len(content) > MAX_MANIFEST
        self._text = plain_text(content[:MAX_MANIFEST]).decode(errors="replace")

    @property
    def words(self) -> set[str]:
        """Whatever in it could be a file's name, even if it cannot be read."""
        return set(re.findall(r"[\w.-]+", self._text))

    def stages(self) -> tuple[Stage, ...]:
        """Reads the stages, each of which is sound key by key. Raises `MistakesError`."""
        table = self._table()
        shorten_commands(table)
        if commands := self.findings(command_complaints(table)):
            raise MistakesError(*commands)
        try:
            stages = _Keys.model_validate(table).stage
        except ValidationError as error:
            complaints = key_complaints(error, table, _Keys, _MISPLACED_KEYS)
            raise MistakesError(*self.findings(complaints)) from error
        if not stages:
            raise MistakesError(_finding(None, f"It has no stage. {_START}"))
        return stages

    def findings(
        self, complaints: Complaints, severity: Literal["error", "warning"] = "error"
    ) -> list[Finding]:
        """Words the first few complaints, each at the line of its key."""
        return [
            _finding(self.line_of(key), f"{key_name(key)[:_LONGEST_KEY]}: {complaint}", severity)
            for key, complaint in islice(complaints, MAX_MISTAKES)
        ]

    def line_of(self, key: Key) -> int | None:
        """Gives the line that sets a key or, if none does, the one that starts its table."""
        while key and key not in self._lines:
            key = key[:-1]
        return self._lines.get(key)

    def _table(self) -> dict[str, Any]:
        if self._is_too_large:
            message = f"It is larger than {MAX_MANIFEST >> 10} KB. Keep only the stages in it."
            raise MistakesError(_finding(None, message))
        if found := depth_fault(self._text):
            line, complaint = found
            raise MistakesError(_finding(line, complaint[0].upper() + complaint[1:]))
        try:
            table = tomllib.loads(self._text)
            str(table)  # TOML reads a hexadecimal number that is too long for Python to write
        except ValueError as error:
            raise MistakesError(self._not_toml(str(error))) from error
        # In a comment, a letter of another encoding does no harm.
        if _UNREADABLE in self._text:
            for line, statement in statements_in(self._text):
                if _UNREADABLE in str(tomllib.loads(statement)):
                    raise MistakesError(_finding(line, "This is not UTF-8 text. Save it as UTF-8."))
        return table

    def _not_toml(self, said: str) -> Finding:
        lines = self._text.rstrip("\n").split("\n")
        found = _PARSERS_PLACE.fullmatch(said)
        if found is None:  # as for a number with thousands of digits
            return _finding(None, f"It cannot be read as TOML. {_START}")
        line = min(int(found[2] or len(lines)), len(lines))
        advice = (
            'Write each setting once, as `key = value`, with text in quotes: `sort = "-k2,2n"`.'
        )
        if _LOOK_ALIKE.search(lines[line - 1]):
            advice = "It has curly quotes or an unusual space. Type them again in a code editor."
        elif lines[line - 1].lstrip().startswith("```"):
            advice = "Take out the lines of backticks, which were copied along with the settings."
        return _finding(line, f"This line cannot be read as TOML ({found[1][:200]}). {advice}")

    @cached_property
    def _lines(self) -> dict[Key, int]:
        """The line at which each key first stands. TOML's parser keeps no places."""
        lines: dict[Key, int] = {}
        table: Key = ()
        stage_count = 0
        for line, statement in statements_in(self._text):
            key = _key_of(tomllib.loads(statement))
            if statement.lstrip().startswith("["):
                if key == ("stage",) and statement.lstrip().startswith("[["):
                    stage_count += 1
                is_in_a_stage = key[0] == "stage" and stage_count > 0
                table = ("stage", stage_count - 1, *key[1:]) if is_in_a_stage else key
                key = ()
            whole = (*table, *key)
            for length in range(1, len(whole) + 1):
                lines.setdefault(whole[:length], line)
        return lines


def _key_of(statement: object) -> Key:
    """Gives the key that one parsed statement sets, or the table that it opens."""
    key: list[str] = []
    while isinstance(statement, dict) and len(statement) == 1:
        ((name, statement),) = statement.items()
        key.append(name)
    return tuple(key)


def _finding(
    line: int | None, message: str, severity: Literal["error", "warning"] = "error"
) -> Finding:
    shown = one_row(message[:_LONGEST_MESSAGE])
    return Finding(code="pipeline", severity=severity, file=PIPELINE_FILE, line=line, message=shown)
