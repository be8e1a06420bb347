"""What a problem's page says about its job, as plain data. Each kind of job fills it in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Note:
    """A line of small print: some words, then some code. Either may be empty."""

    words: str = ""
    code: str = ""


@dataclass(frozen=True)
class Box:
    """One box in the drawing of a job: a program, or data on its way between programs."""

    caption: str
    text: str
    is_data: bool = False
    notes: Sequence[Note] = ()
    is_optional: bool = False


@dataclass(frozen=True)
class Flow:
    """One row of the drawing, with an arrow from each box to the next."""

    branches: Sequence[Sequence[Box]]
    """Chains of boxes that start side by side, such as one for each input."""
    joined: Sequence[Box] = ()
    """The boxes that all the branches lead into."""
    title: str = ""
    tag: str = ""
    """A few words beside the title."""
    is_graded: bool = False
    """Whether what it gives is part of the answer, though later rows follow."""
    remarks: Sequence[str] = ()
    """Sentences below the row. Backticks mark code."""


@dataclass(frozen=True)
class ScriptColumn:
    """A column that a kind adds to the table of scripts and their rules."""

    heading: str
    cells: dict[str, str]
    """The text for each script, by its name."""


@dataclass(frozen=True)
class Fact:
    """A row among a problem's rules. Backticks in its text mark code."""

    heading: str
    text: str


@dataclass(frozen=True)
class JobDescription:
    """How one problem's job is run, as students are told."""

    flows: Sequence[Flow]
    script_columns: Sequence[ScriptColumn] = ()
    order_note: str = ""
    """A sentence to follow the one that says in which order the rows must be."""
    facts: Sequence[Fact] = ()
    """If there are any, they stand in place of the rows on Python, shebangs and line endings."""
    remarks: Sequence[str] = ()
    """Sentences below the drawing. Backticks mark code."""


@dataclass(frozen=True)
class Variations:
    """How pages speak of the other schedules under which a kind may run a job."""

    heading: str
    rule: str
    """The sentence that tells students what their answer must withstand."""
    option: str
    """The label of the editor's tick box for `vary_schedules`."""


@dataclass(frozen=True)
class Wording:
    """The words that differ between kinds of job, but not between the problems of one kind."""

    kind_label: str = ""
    """What the editor calls the kind, where one is chosen."""
    runs_on: str = ""
    """What its programs are graded on, unless that is one of the streaming engines."""
    job_heading: str = "How your scripts are run"
    file_noun: str = "script"
    everything_importable: str = "The standard library"
    """What `rules.imports = "stdlib"` allows."""
    files_to_check: str = "*.py"
    """What follows the problem in an example of `mapgrade check`."""
    limited_unit: str = "run"
    """What the limits apply to, as in "Limits for each run"."""
    restrictions: str = "No network, threads or child processes."
    automatic_order: str = "Automatic: as expected."
    """What it means to leave out `compare.order`."""
    misplaced_keys: Mapping[str, str] = field(default_factory=dict)
    """What to say of a key that belongs elsewhere, by its dotted name: `dataset.args`."""
    variations: Variations | None = None
    """None for a kind that has one way to run a job, to which `vary_schedules` means nothing."""
