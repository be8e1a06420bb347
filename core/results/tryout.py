"""What a tryout is asked to run, and what comes of it."""

from pydantic import ConfigDict

from core.base import Frozen
from core.results.details import Flow, Lines
from core.results.failure import Failure
from core.results.report import Finding, Verdict


class TryoutRequest(Frozen):
    """What a person has put in place of a submission's files, and of a visible dataset's input."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    dataset: str
    """The visible dataset whose arguments, side files and names of files are used."""
    edits: dict[str, bytes]
    """The files that differ from the submission's, by name."""
    inputs: dict[str, bytes]
    """By the key of each of the dataset's files. An input with no file here is used as it is."""


class TryoutAnswer(Frozen):
    """How the code ran. It never says whether the output is right."""

    findings: tuple[Finding, ...] = ()
    stopped: Verdict | None = None
    """Why it gave no output: the checks rejected it, it crashed, or it met a limit."""
    failure: Failure | None = None
    output: Lines | None = None
    flow: Flow | None = None
