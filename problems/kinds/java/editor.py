"""The editor's fields for a Java problem."""

from problems.editor.field_types import IMPORTS, NAMES
from problems.editor.fields import Field, FieldGroup
from problems.editor.kind_fields import KindFields, packages_field
from problems.kinds.program_fields import ANSWER_FIELD, arguments_field, libraries_field
from problems.kinds.values import VALUES_FIELD

_PROGRAM = FieldGroup(
    "The program",
    (
        arguments_field("Arguments of main"),
        ANSWER_FIELD,
        Field("program.main", "Main class", hint="Empty: whichever class has a main."),
        libraries_field("Hadoop"),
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
        packages_field("For this problem’s generators, validator and checker: numpy, pandas"),
    ),
)

EDITOR_FIELDS = KindFields(
    rule_groups=[_PROGRAM, _SOURCES], dataset=[VALUES_FIELD], new_dataset=[VALUES_FIELD]
)
