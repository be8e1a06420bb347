"""The hidden fields that every form carries, and what is known of a form that was sent."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from http.cookies import SimpleCookie
from urllib.parse import quote, urlsplit

from fastapi import Request
from markupsafe import Markup
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData, Headers

from portal.credentials.sessions import COOKIE
from portal.web.exceptions import FormError
from portal.web.hidden_fields import CSRF_TOKEN, DAMAGED, KEY, OWN_FIELDS, PAGE, hidden_field

_NOT_TYPED = (
    "resumes",
    "step",
    "warn",
    *OWN_FIELDS,
    "action",
    "among",
    "blob",
    "confirmed_marks",
    "idempotency_key",
    "kept",
    "left_out",
    "next",
    "of",
    "proof",
)
_OWN_ADDRESS = re.compile(r"/(?!/)[\w.~%/?=&+:,@*-]*", re.ASCII)
_MAX_ADDRESS = 2000


@dataclass(frozen=True)
class SentForm:
    """A form that came from one of our pages, without its files and passwords."""

    action: str
    """The path that it was sent to."""
    fields: list[tuple[str, str]]
    had_files: bool = False

    @classmethod
    def of(cls, request: Request, form: FormData) -> "SentForm":
        fields = []
        had_files = False
        for name, value in form.multi_items():
            if not isinstance(value, str):
                had_files = had_files or bool(value.filename)
            elif not is_password(name):
                fields.append((name, value))
        return cls(request.url.path, fields, had_files)

    @classmethod
    def from_json(cls, text: str) -> "SentForm":
        try:
            return TypeAdapter(cls).validate_json(text)
        except ValidationError as error:
            raise FormError(DAMAGED) from error

    def as_json(self) -> str:
        return TypeAdapter(SentForm).dump_json(self).decode()

    def values(self, name: str) -> list[str]:
        return [value for each, value in self.fields if each == name]

    @property
    def page(self) -> str | None:
        return own_address(dict(self.fields).get(PAGE, ""))

    @property
    def text(self) -> list[tuple[str, str]]:
        """What to show for copying, where the form itself cannot be shown again."""
        return [
            (name, text) for name, text in self.fields if name not in _NOT_TYPED and text.strip()
        ]


def sent_form(request: Request) -> SentForm | None:
    """Gives the request's form, if it has been read and came from one of our pages."""
    sent: SentForm | None = getattr(request.state, "sent_form", None)
    return sent


def note_move(request: Request, action: str, hidden: Mapping[str, str]) -> None:
    """Says that the form which was sent has another action and hidden fields on its page by now."""
    if sent := sent_form(request):
        fields = [(name, hidden.get(name, value)) for name, value in sent.fields]
        request.state.sent_form = replace(sent, action=action, fields=fields)


def session_cookie_in(headers: Headers) -> str | None:
    """The session cookie that an answer sets, if it sets one."""
    for header in headers.getlist("set-cookie"):
        if COOKIE in (cookies := SimpleCookie(header)):
            return cookies[COOKIE].value
    return None


def is_password(name: str) -> bool:
    """Whether a field of this name holds a password, which is never shown again."""
    return "password" in name or name == "current"


def own_address(address: str) -> str | None:
    """Returns the address, or None if it could lead to another site."""
    return address if len(address) <= _MAX_ADDRESS and _OWN_ADDRESS.fullmatch(address) else None


def path_and_query(url: str) -> str:
    """Cuts the site off a URL, and quotes the rest."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    address = f"{parts.path}?{parts.query}" if parts.query else parts.path
    return quote(address, safe="%/?=&+:,@*")


def hidden_fields(request: Request, token: str) -> Markup:
    """Renders what `{{ csrf }}` prints: the token, a new key and the page's address."""
    if request.method == "POST":
        sent = sent_form(request)
        page = sent.page if sent and sent.page else ""
    else:
        # A part that htmx fetches belongs to the page that it is put into.
        page = path_and_query(request.headers.get("hx-current-url") or str(request.url))
    fields = {CSRF_TOKEN: token, KEY: secrets.token_urlsafe(16), PAGE: page}
    return Markup().join(hidden_field(name, value) for name, value in fields.items())
