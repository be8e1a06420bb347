"""The editor's fields for an mrjob problem."""

from problems.editor.criterion_table import CriterionTable
from problems.editor.field_types import COMMAND_LINE, IMPORTS, NAMES
from problems.editor.fields import Field, FieldGroup
from problems.editor.kind_fields import KindFields, packages_field
from problems.kinds.values import VALUES_FIELD
from problems.manifest import DEFAULT_PYTHON

_ARGUMENTS = Field(
    "program.args",
    "Arguments of the job",
    COMMAND_LINE,
    (),
    "As in --jobconf mapreduce.job.reduces=2 --top {k}. {NAME} is a dataset’s value, or the path "
    "of that input. The other inputs follow.",
    is_wide=True,
)
_MAIN = Field("program.main", "Main script", hint="Which to run, among several.")
_CODE = (
    Field("python", "Python", default=DEFAULT_PYTHON),
    Field("rules.imports", "May import", IMPORTS, "stdlib", "Beyond mrjob. Or stdlib for all."),
    Field("rules.forbid", "May not use", NAMES, hint="For example sorted, eval"),
    packages_field("Beyond mrjob, which a job always has: numpy, pandas"),
)

EDITOR_FIELDS = KindFields(
    criteria=CriterionTable(has_stages=False),
    rule_groups=[FieldGroup("The job", (_ARGUMENTS, _MAIN)), FieldGroup("Code", _CODE)],
    dataset=[VALUES_FIELD],
    new_dataset=[VALUES_FIELD],
)
