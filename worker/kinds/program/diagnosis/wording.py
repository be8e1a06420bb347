"""Makes a hint from its wording and its evidence."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.results.report import Finding
from worker.grading.diagnosis.hints import quoted
from worker.kinds.program.diagnosis.places import NOWHERE, Place


@dataclass(frozen=True)
class Hints:
    """A table of wordings: by code, or by `code/variant` where one code has several."""

    wordings: Mapping[str, str]

    def __call__(self, wording: str, place: Place = NOWHERE, /, **evidence: str) -> Finding:
        """Words one hint, filling in its evidence."""
        capitalised = {name.capitalize(): text.capitalize() for name, text in evidence.items()}
        return Finding(
            code=wording.partition("/")[0],
            severity="hint",
            file=place.file,
            line=place.line,
            message=self.wordings[wording].format(**evidence, **capitalised),
        )


def as_code(text: str) -> str:
    """Quotes a name or a path that came out of the jail, and so may be any text."""
    return quoted(text.encode(errors="replace"))
