"""The forms about a course."""

from typing import Annotated

from pydantic import field_validator

from portal.web import fields
from portal.web.exceptions import FormError
from portal.web.forms import Form

MAX_ANNOUNCEMENT = 5000


class NewCourseForm(Form):
    """A course to start. `create_course` checks both values."""

    title: fields.Text = ""
    time_zone: fields.Text = "UTC"


class CourseSettingsForm(Form):
    """A course's new title and time zone."""

    title: Annotated[str, fields.one_line("a course title")]
    time_zone: str


class AnnouncementForm(Form):
    """An announcement, in Markdown."""

    text: str

    @field_validator("text")
    @classmethod
    def _clean_text(cls, typed: str) -> str:
        text = typed.replace("\0", "").strip()
        if not text or len(text) > MAX_ANNOUNCEMENT:
            raise FormError(f"Write an announcement of up to {MAX_ANNOUNCEMENT:,} characters.")
        return text
