"""Writes the URLs of the settings so that every client library reads them alike.

Each function raises `ValueError` for a URL that cannot work. No message quotes any of it, since a
password with a stray character may be mistaken for a host, a port or a path.
"""

import re
from urllib.parse import SplitResult, parse_qsl, quote, unquote_to_bytes, urlencode, urlsplit

_ESCAPES = "In a user or a password, write @ as %40, / as %2F and ? as %3F"
_FIRST_OPTION = re.compile(r"\?\w+=")
_TLS_OPTIONS = (
    "ssl_ca_certs",
    "ssl_ca_data",
    "ssl_ca_path",
    "ssl_cert_reqs",
    "ssl_certfile",
    "ssl_check_hostname",
    "ssl_ciphers",
    "ssl_keyfile",
    "ssl_password",
)


def with_escaped_login(url: str) -> str:
    """Escapes the user and the password, which may have been pasted in as they are."""
    scheme, _, rest = url.strip().partition("://")
    login, at, _ = _FIRST_OPTION.split(rest, maxsplit=1)[0].rpartition("@")
    user, colon, password = login.partition(":")
    # Either may as well be a host and then a path with an @. A guess could misdirect the password.
    if "/" in user or re.search("@.*/", password):
        raise ValueError(f"it is unclear where the host begins. {_ESCAPES}")
    place = rest.removeprefix(login + at)
    escaped = f"{scheme}://{_escaped(user)}{colon}{_escaped(password)}{at}{place}"
    _parts(escaped)
    return escaped


def usable_broker_url(url: str) -> str:
    """Gives a URL of Redis that means the same to Celery and to Redis's own client."""
    url = with_escaped_login(url)
    parts = _parts(url)
    if not re.fullmatch(r"/?\d*", parts.path):
        raise ValueError("only the number of a Redis database may follow the host, as in /0")
    options = dict(parse_qsl(parts.query))
    if options and (parts.scheme != "rediss" or options.keys() - _TLS_OPTIONS):
        raise ValueError(f"only rediss:// takes options, which are {', '.join(_TLS_OPTIONS)}")
    if "ssl_cert_reqs" in options:
        options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
        # Celery would take any other word to mean that no certificate is checked.
        if options["ssl_cert_reqs"] not in ("required", "optional", "none"):
            raise ValueError("ssl_cert_reqs must be required, optional or none")
    if options.get("ssl_check_hostname", "true").lower() not in ("true", "false"):
        raise ValueError("ssl_check_hostname must be true or false")
    address = url.partition("?")[0]
    return f"{address}?{urlencode(options)}" if options else address


def usable_smtp_url(url: str) -> str:
    """Gives a mail server's URL with a login that can be sent."""
    url = with_escaped_login(url)
    if not _parts(url).hostname:
        raise ValueError("it names no host, as smtp://user:password@host does")
    if not unquote_to_bytes(url.rpartition("@")[0]).isascii():
        raise ValueError("the login to a mail server may have only ASCII characters")
    return url


def usable_web_url(url: str) -> str:
    """Checks an address of the portal, to which paths will be added."""
    if re.search("[@?#]", url) or not _parts(url).hostname:
        raise ValueError("give only the portal's address, with no user, password, ? or #")
    return url


def _escaped(text: str) -> str:
    return quote(unquote_to_bytes(text.encode(errors="surrogateescape")), safe="")


def _parts(url: str) -> SplitResult:
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        raise ValueError(f"its host or its port cannot be read. {_ESCAPES}") from None
    return parts
