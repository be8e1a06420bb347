"""How the long-running commands log: each line with the ids of what it is about."""

import json
import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime

from core.text.display import printable

_subject: ContextVar[dict[str, int]] = ContextVar("subject")
# A library's error may quote a URL's password, or the secret of a one-time link.
_SECRETS = re.compile(r"(://[^\s:/@]*:)[^\s/]+(?=@)|([?&]\w*password=|/welcome/)[^\s&\"']+")


def add_log_ids(**ids: int) -> None:
    """Adds these ids to every later log line of this task or request."""
    _subject.set(_subject.get({}) | ids)


def clear_log_ids() -> None:
    """Stops adding ids to log lines."""
    _subject.set({})


def _without_secrets(text: str) -> str:
    return _SECRETS.sub(r"\1\2***", text)


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """Formats a line with its control characters escaped, since it may quote a user's text."""
        return printable(_without_secrets(super().format(record)))

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        ids = "".join(f" {name}={number}" for name, number in _subject.get({}).items())
        return super().formatMessage(record) + ids


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _without_secrets(record.getMessage()),
        }
        fields = line | _subject.get({})
        if record.exc_info:
            fields["traceback"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(fields)


def start_logging(as_json: bool) -> None:
    """Sends Mapgrade's log lines to stderr, as text or as one JSON object each."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if as_json else _Text("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    for package in ("core", "mapgrade", "portal", "worker"):
        logging.getLogger(package).setLevel(logging.INFO)
