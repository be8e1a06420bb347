"""The forms on one's own account page."""

from portal.web import fields
from portal.web.forms import Form


class MailChoiceForm(Form):
    """Whether to be mailed when a result is ready."""

    wants_mail: fields.Text = ""
    """Any text means yes."""


class ChangePasswordForm(Form):
    """The current password, and the new one."""

    current: fields.Text = ""
    password: fields.Text = ""


class UnlockCourseForm(Form):
    """The password of a course that this session does not open."""

    password: fields.Text = ""


class NewTokenForm(Form):
    """The name of a new API token. It is checked once there is known to be room for one."""

    name: fields.Text = ""
