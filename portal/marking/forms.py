"""The forms of markers, and of students who ask for a second look."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from core.course.hand_marks import StudentWork
from portal.rubrics.forms import signed_points
from portal.web import cleaning, fields
from portal.web.exceptions import FormError
from portal.web.forms import Form

MOST_LINES = 10_000


def _required_paragraph(what: str) -> AfterValidator:
    def clean(text: str) -> str:
        if cleaned := cleaning.paragraph(text, what):
            return cleaned
        raise FormError(f"Write {what}.")

    return AfterValidator(clean)


def _adjustment(text: str) -> float:
    return signed_points(text, starts_full=False, what="the adjustment")


class WorkForm(Form):
    """A form that says which work its page showed, since other work may count by now."""

    submission: fields.OptionalId = None
    report: fields.OptionalId = None

    @property
    def work(self) -> StudentWork:
        return StudentWork(self.submission, self.report)


class MarkingForm(WorkForm):
    """All that the rubric's panel holds."""

    ticks: Annotated[dict[str, str], fields.prefixed("tick:")]
    """By the id of each rubric item that is ticked."""
    adjustment: Annotated[float, BeforeValidator(_adjustment)]
    reason: Annotated[str, fields.one_line("a reason", optional=True)]
    remark: Annotated[str, fields.paragraph("the remark")]
    complete: fields.Ticked
    done: fields.Ticked
    """The button that completes the marking, and leads to the next unmarked paper."""


class OtherWorkForm(WorkForm):
    """Settles a marking for which other work has come to count."""

    other: str
    """The `StudentWork.key` of that other work, as the page showed it."""
    action: Annotated[str, fields.choice(("move", "keep"), "Choose which work to mark.")]


class RubricItemForm(Form):
    part: fields.OptionalId = None
    text: Annotated[str, fields.one_line("the rubric item’s text")]
    points: fields.Text = ""


class CommentForm(WorkForm):
    """A new comment: on lines if it names a file, and otherwise on the report."""

    file: fields.Text = ""
    line: Annotated[int, fields.whole_number("the line", 1, MOST_LINES, if_blank=1)]
    lines: Annotated[int, fields.whole_number("the number of lines", 1, MOST_LINES, if_blank=1)]
    page: Annotated[int, fields.whole_number("the page", 1, MOST_LINES, if_blank=0)]
    text: Annotated[str, fields.paragraph("the comment")]
    earlier: Annotated[str, fields.paragraph("the comment")]
    """An earlier comment, chosen from a list. It stands in for an empty `text`."""


class CommentChangeForm(Form):
    text: Annotated[str, fields.paragraph("the comment")]
    delete: fields.Ticked


class NextForm(Form):
    after: fields.OptionalId = None
    """The student whose page the marker comes from."""
    helps: fields.Ticked
    """Whether papers in others' shares may be handed out too."""


class EvenSharesForm(Form):
    marker: fields.Repeated


class SectionSharesForm(Form):
    markers: Annotated[dict[str, str], fields.prefixed("section:")]


class SecondLookRuleForm(Form):
    """Validate it with the course's `zone`."""

    is_allowed: fields.Ticked
    until: Annotated[datetime | None, fields.moment("the end of requests", is_end=True)]


class RequestForm(Form):
    part: fields.OptionalId = None
    """The rubric part. None for the marking as a whole."""
    reason: Annotated[str, _required_paragraph("what should be looked at again, and why")]


class WithdrawalForm(Form):
    request: fields.OptionalId = None


class AnswerForm(Form):
    answer: Annotated[str, _required_paragraph("your answer")]
