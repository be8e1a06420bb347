"""The forms about a course's people and its roster."""

from typing import Annotated

from pydantic import AfterValidator, Field

from core.db.people import CourseRole
from portal.web import fields
from portal.web.cleaning import email_address
from portal.web.forms import Form

DROPPED = "dropped"
"""Is offered beside the course roles. Somebody who is dropped keeps their role and their work."""


class AddPersonForm(Form):
    """Somebody to add to the course by hand."""

    course_role: Annotated[CourseRole, fields.EMPTY_IS_MISSING, Field(alias="role")] = (
        CourseRole.STUDENT
    )
    name: fields.Text = ""
    """Is checked only if no account has the address."""
    email: Annotated[fields.Text, AfterValidator(email_address)] = ""


class CourseRoleForm(Form):
    """Gives a member another course role, or drops them."""

    role_or_dropped: Annotated[
        str,
        fields.choice([*CourseRole, DROPPED], "Choose a role from the list."),
        Field(alias="place"),
    ]


class IdAndSectionForm(Form):
    """A member's id and section. Either may be empty."""

    student_id: Annotated[str, fields.one_line("an id", optional=True)]
    section: Annotated[str, fields.one_line("a section", optional=True)]


class PasswordLinkForm(Form):
    """Asks for a link with which a member sets their password."""

    by: fields.Text = ""
    """With "hand", the link is shown even if it could be mailed."""


class RosterFileForm(Form):
    """A class list to preview."""

    file: fields.OneFile


class RosterPreviewForm(Form):
    """The form on a roster's preview. An empty choice is left to be worked out from the file."""

    blob: str | None = None
    """The digest of the stored file. None while the file is being uploaded."""
    proof: str
    encoding: str
    sheet: str
    header_row: str
    columns: Annotated[dict[str, str], fields.prefixed("column_")]
    team_prefix: str
    join_namesakes: fields.Ticked
    """Whether a row that shares only its name with a student is taken for them."""
    drop: fields.Ticked
    """Whether the students whom the file does not list are dropped."""
