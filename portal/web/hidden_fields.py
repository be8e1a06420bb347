"""The names of the hidden fields that every form carries."""

from markupsafe import Markup

CSRF_TOKEN = "csrf_token"
KEY = "form_key"
"""New each time that a page is drawn, so it tells a second click from a second wish."""
PAGE = "form_page"
"""The address of the page that holds the form, which is drawn again after a refusal."""
STAMP = "form_stamp"
OWN_FIELDS = (CSRF_TOKEN, KEY, PAGE, STAMP)
DAMAGED = "This form is damaged. Reload its page and try again."


def hidden_field(name: str, value: str) -> Markup:
    return Markup('<input type="hidden" name="{}" value="{}">').format(name, value)
