"""The editor's form for a `[[criterion]]`: something graded beside the output's rows."""

from problems.editor.comparison_fields import comparison_group
from problems.editor.field_types import FLAG, LINES, NUMBER
from problems.editor.fields import Field, FieldGroup, Table
from problems.editor.kind_fields import Fold, FormLayout, RepeatedTable

_BASICS = (
    Field("name", "Name", hint="Students see it beside its verdict."),
    Field(
        "points",
        "Points on each dataset",
        NUMBER,
        hint="Empty: if it is wrong, so is the dataset’s answer.",
    ),
)
_STAGE = Field(
    "stage",
    "The output of the stage named",
    hint="With counters, that stage’s counters in place of its output.",
)
_OTHER_SUBJECTS = (
    Field(
        "counters",
        "Counters",
        LINES,
        hint="GROUP,NAME on each line, as after reporter:counter:",
        is_wide=True,
    ),
    Field("part_files", "Which part file holds each row of the output", FLAG, False),
)


class CriterionTable(RepeatedTable):
    """The form for a criterion. Only a kind that `has_stages` can grade an earlier one."""

    key = "criterion"
    introduction = (
        "A criterion grades something beside the output’s rows, and may have points of its own. "
        "The reference solution makes what is expected."
    )

    def __init__(self, has_stages: bool) -> None:
        self._subjects = (_STAGE, *_OTHER_SUBJECTS) if has_stages else _OTHER_SUBJECTS

    @property
    def plural(self) -> str:
        return "criteria"

    def layout(self, table: Table) -> FormLayout:
        comparison = FieldGroup("", comparison_group("Automatic: as the stage promises.").fields)
        return FormLayout(
            groups=[FieldGroup("", _BASICS), FieldGroup("What it grades", self._subjects)],
            folds=[Fold("How it is compared", [comparison])],
        )
