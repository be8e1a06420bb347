"""How the long-running commands log: each line with the ids of what it is about."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime

from core.text.display import printable

_subject: ContextVar[dict[str, int]] = ContextVar("subject")


def about(**ids: int) -> None:
    """For every later line of this task or request."""
    _subject.set(_subject.get({}) | ids)


def about_nothing() -> None:
    _subject.set({})


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """A line may quote a user's text, and goes to the terminal of whoever runs the portal."""
        return printable(super().format(record))

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        ids = "".join(f" {name}={number}" for name, number in _subject.get({}).items())
        return super().formatMessage(record) + ids


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        trace = {"traceback": self.formatException(record.exc_info)} if record.exc_info else {}
        return json.dumps(line | _subject.get({}) | trace)


def start_logging(as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if as_json else _Text("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    for package in ("core", "mapgrade", "portal", "worker"):
        logging.getLogger(package).setLevel(logging.INFO)
