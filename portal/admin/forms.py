"""The admin's forms."""

from portal.web import fields
from portal.web.forms import Form


class AccountForm(Form):
    """Somebody's account. `account_changes` checks the name and the address as it changes each."""

    name: str
    email: str
    """Empty to leave the address as it is."""
    confirms_email: fields.Ticked
    """Whether the admin vouches for the address, so that all of their courses trust it."""
    is_admin: fields.Ticked
    is_disabled: fields.Ticked
