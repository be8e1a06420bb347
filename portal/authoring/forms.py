"""The fields of each authoring form, in groups by heading."""

from core.jobs.limits import Limits
from portal.authoring import fields as kinds
from portal.authoring.draft import Table
from portal.authoring.fields import Field
from problems.manifest import DEFAULT_PYTHON

Groups = dict[str, tuple[Field, ...]]

_STRICTNESS = (("require", "Required"), ("warn", "Warn, and grade as if mended"))
_ARGUMENTS_HINT = 'A script and its arguments on each line: mapper.py --top 10 "New York"'
_LIMITS = Limits()

MAPPER_ROWS = 20
STAGE = (
    Field("name", "Name", hint="Optional. Later stages can read this one by its name."),
    Field("combiner", "Combiner"),
    Field("reducer", "Reducer", hint="Leave it empty for a map-only stage."),
)
STAGE_OPTIONS: Groups = {
    "Tasks": (
        Field("maps", "Splits", kinds.NUMBER, 2),
        Field("reducers", "Reducers", kinds.NUMBER, 1),
    ),
    "Keys": (
        Field("separator", "Field separator", kinds.SEPARATOR, "\t"),
        Field("key_fields", "Fields in the key", kinds.NUMBER, 1),
        Field("partition", "Partition by", hint="For example -k1,1"),
        Field("sort", "Sort by", hint="For example -k1,1 -k2,2nr"),
        Field("reducer_input_separator", "Reducer’s input separator", kinds.SEPARATOR, "\t"),
        Field("reducer_separator", "Reducer’s output separator", kinds.SEPARATOR, "\t"),
        Field("reducer_key_fields", "Fields in the reducer’s key", kinds.NUMBER, 1),
        Field("output_separator", "Separator in part files", kinds.SEPARATOR, "\t"),
    ),
    "Files and arguments": (
        Field("args", "Arguments", kinds.ARGUMENTS, hint=_ARGUMENTS_HINT),
        Field("writes", "Writes a file for later stages", hint="For example ranks.txt"),
    ),
    "Repeating": (
        Field("repeat.rounds", "Rounds, at most", kinds.NUMBER),
        Field("repeat.threshold", "Stop when no number moves more than", kinds.NUMBER),
        Field(
            "repeat.feeds", "Each round replaces", hint="A file or an input. By default its own."
        ),
    ),
}
SUPPLIED = Field(
    "supplied",
    "Scripts that you supply",
    kinds.NAMES,
    hint="They are taken from the reference solution, and students never see them.",
)

DATASET = (
    Field("name", "Name"),
    Field("points", "Points", kinds.NUMBER, 1),
    Field("visible", "Students may download it and see their diff", kinds.FLAG, False),
)
DATASET_OPTIONS = (
    Field("args", "More arguments", kinds.ARGUMENTS, hint=_ARGUMENTS_HINT),
    Field("threshold", "Threshold for a repeated stage", kinds.NUMBER),
)
GENERATOR = (
    Field("generator.args", "Generator’s arguments", kinds.WORDS),
    Field("generator.inputs", "Inputs that it makes", kinds.NAMES, ["input"]),
)

RULES: Groups = {
    "Scripts": (
        Field("python", "Python", default=DEFAULT_PYTHON),
        Field("rules.imports", "May import", kinds.IMPORTS, "stdlib", "Modules, stdlib or none."),
        Field("rules.forbid", "May not use", kinds.NAMES, hint="For example sorted, open, while"),
        Field("helpers", "Helper modules to hand in", kinds.NAMES, hint="For example common.py"),
        Field("rules.shebang", "Shebang", kinds.CHOICE, "require", choices=_STRICTNESS),
        Field(
            "rules.line_endings", "LF line endings", kinds.CHOICE, "require", choices=_STRICTNESS
        ),
    ),
    "Limits for each task": (
        Field("limits.memory_mb", "Memory (MB)", kinds.NUMBER, _LIMITS.memory_mb),
        Field("limits.cpu_seconds", "CPU time (s)", kinds.NUMBER, _LIMITS.cpu_seconds),
        Field("limits.output_mb", "Output (MB)", kinds.NUMBER, _LIMITS.output_mb),
    ),
    "Comparison": (
        Field(
            "compare.format",
            "Format",
            kinds.CHOICE,
            "text",
            choices=(("text", "Text"), ("json", "JSON, one value a line")),
        ),
        Field(
            "compare.order",
            "Order of rows",
            kinds.CHOICE,
            "",
            "Automatic: as expected, but with several reducers only a sort counts.",
            choices=(("", "Automatic"), ("exact", "Exactly as expected"), ("any", "Any")),
        ),
        Field("compare.tolerance", "Tolerance", kinds.NUMBER, hint="Empty: numbers as written."),
        Field("compare.separator", "Field separator", kinds.SEPARATOR, hint="\\t for a tab."),
        Field(
            "compare.inexact",
            "Fields with the tolerance",
            kinds.FIELDS_OR_MEMBERS,
            hint="Numbers such as 2, 3, or JSON members’ names. Empty: all but keys.",
        ),
    ),
    "Grading": (
        Field("stop_at_first_failure", "Stop at the first dataset that fails", kinds.FLAG, True),
        Field("vary_schedules", "Also try other value orders and splits", kinds.FLAG, True),
    ),
}


def script_rules(script: str) -> tuple[Field, Field]:
    """For a table of its own, since a script's name holds a dot."""
    return (
        Field("imports", f"{script} may import", kinds.IMPORTS),
        Field("forbid", f"{script} may not use", kinds.BANS),
    )


def dataset_fields(dataset: Table) -> list[Field]:
    return [*DATASET, *DATASET_OPTIONS, *(GENERATOR if "generator" in dataset else ())]


def flat(groups: Groups) -> list[Field]:
    return [field for fields in groups.values() for field in fields]
