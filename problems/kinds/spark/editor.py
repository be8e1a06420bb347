"""The editor's fields for a Spark problem."""

from problems.editor.field_types import CHOICE, FLAG, IMPORTS, NAMES
from problems.editor.fields import Field, FieldGroup
from problems.editor.kind_fields import KindFields, packages_field
from problems.kinds.program_fields import ANSWER_FIELD, arguments_field, libraries_field
from problems.kinds.spark.keys import DEFAULT_PYTHON, SparkProgram
from problems.kinds.values import VALUES_FIELD

_DEFAULTS = SparkProgram()
_FORMATS = (
    ("auto", "Whatever the program wrote"),
    ("text", "Text"),
    ("csv", "CSV"),
    ("json", "JSON"),
    ("parquet", "Parquet"),
)

_PROGRAM = FieldGroup(
    "The program",
    (
        arguments_field("Arguments of the program"),
        ANSWER_FIELD,
        Field("program.format", "The answer’s files", CHOICE, _DEFAULTS.format, choices=_FORMATS),
        Field("program.languages", "Languages", NAMES, _DEFAULTS.languages),
        Field("program.main", "Main script or object", hint="Which to run, among several."),
        Field("program.ansi", "ANSI SQL: a cast that fails is an error, and not null", FLAG, False),
    ),
)
_SOURCES = FieldGroup(
    "Code",
    (
        Field("python", "Python", default=DEFAULT_PYTHON),
        Field("rules.imports", "May import", IMPORTS, "stdlib", "Modules, or stdlib for all."),
        Field("rules.forbid", "May not use", NAMES, hint="For example collect, toPandas, RDD, SQL"),
        packages_field("Beyond numpy, pandas and pyarrow, which Spark always has: scipy, nltk"),
        libraries_field("Spark"),
    ),
)

EDITOR_FIELDS = KindFields(
    rule_groups=[_PROGRAM, _SOURCES], dataset=[VALUES_FIELD], new_dataset=[VALUES_FIELD]
)
