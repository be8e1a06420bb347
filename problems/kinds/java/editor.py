"""The editor's fields for a Java problem."""

from problems.editor.field_types import COMMAND_LINE, IMPORTS, NAMES
from problems.editor.fields import Field, FieldGroup
from problems.editor.kind_fields import KindFields
from problems.kinds.java.keys import JavaProgram
from problems.kinds.values import VALUES_FIELD

_DEFAULTS = JavaProgram()

_PROGRAM = FieldGroup(
    "The program",
    (
        Field(
            "program.args",
            "Arguments of main",
            COMMAND_LINE,
            _DEFAULTS.args,
            hint="{NAME} is the path of that input, or a dataset’s value. {output} is a new path.",
            is_wide=True,
        ),
        Field(
            "program.answer",
            "Where the answer is",
            default=_DEFAULTS.answer,
            hint="A file, a folder of part files, or stdout.",
        ),
        Field("program.main", "Main class", hint="Empty: whichever class has a main."),
        Field(
            "program.libraries",
            "Libraries",
            NAMES,
            hint="Beyond Hadoop’s own, as Maven coordinates: org.json:json:20240303",
            is_wide=True,
        ),
    ),
)
_SOURCES = FieldGroup(
    "Sources",
    (
        Field(
            "rules.imports",
            "May import",
            IMPORTS,
            "stdlib",
            "Packages and classes, or stdlib for all.",
        ),
        Field("rules.forbid", "May not use", NAMES, hint="For example java.util.TreeMap"),
    ),
)

EDITOR_FIELDS = KindFields(
    rule_groups=[_PROGRAM, _SOURCES], dataset=[VALUES_FIELD], new_dataset=[VALUES_FIELD]
)
