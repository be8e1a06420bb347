"""The forms that are sent before signing in."""

from portal.web import fields
from portal.web.forms import Form
from portal.web.urls import url_for


class _LoginForm(Form):
    email: fields.Text = ""
    """An email address or a student id."""
    password: fields.Text = ""


class SignInForm(_LoginForm):
    """Signs somebody in."""

    next: fields.Text = url_for("home")
    """The page to go on to."""


class ResumeForm(_LoginForm):
    """Signs somebody in again, whose session ended while they filled in another form."""

    kept: str
    """That other form, as `SentForm.as_json` wrote it."""


class ForgotPasswordForm(Form):
    """Asks for a password link by mail."""

    email: fields.Text = ""


class WelcomeForm(Form):
    """Chooses a password. The other fields are only for the first admin and the first course."""

    password: fields.Text = ""
    name: fields.Text = ""
    email: fields.Text = ""
    title: fields.Text = ""
    time_zone: fields.Text = "UTC"
