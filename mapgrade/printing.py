"""The only way in which a command prints for a person.

Whatever is given is shown as text. It is never read as Rich markup or emoji codes, and a control
character is written as an escape, so no name, message or script can drive the terminal.
"""

import json
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from core.text.display import decoded, one_row, printable


class Styled(NamedTuple):
    """A piece of text, and how to show it."""

    text: str
    style: str
    """A Rich style, such as `bold red`."""


def say(text: str = "", *, stderr: bool = False) -> None:
    """Prints a line, or several, with tabs kept and without wrapping."""
    print(printable(text), file=sys.stderr if stderr else sys.stdout, flush=True)


def say_styled(*pieces: str | Styled, indent: int = 0, stderr: bool = False) -> None:
    """Prints the pieces as one paragraph, in colour where the terminal has it."""
    text = Text()
    for piece in pieces:
        if isinstance(piece, Styled):
            text.append(printable(piece.text), piece.style)
        else:
            text.append(printable(piece))
    console = _console(stderr)
    if console.is_terminal and indent:
        console.print(Padding.indent(text, indent))
        return
    for line in text.split(allow_blank=True):  # unwrapped, so that a message can be searched for
        console.print(Text(" " * indent if line else "") + line, soft_wrap=True)


def say_json(value: object) -> None:
    """Prints JSON in ASCII, in which every other character is an escape."""
    print(json.dumps(value, indent=2))


def say_file(path: Path) -> None:
    """Prints a file: byte for byte to a pipe or another file, and as text to a terminal."""
    with path.open("rb") as file:
        if sys.stdout.isatty():
            for line in file:
                say(decoded(line.removesuffix(b"\n")))
        else:
            shutil.copyfileobj(file, sys.stdout.buffer)


class Spinner:
    """Says on stderr what a command is waiting for. It shows only on a terminal."""

    def __init__(self, text: str) -> None:
        self._status = _console(stderr=True).status(Text(one_row(text)))

    def update(self, text: str) -> None:
        self._status.update(Text(one_row(text)))

    def start(self) -> None:
        self._status.start()

    def stop(self) -> None:
        """Takes the spinner off the screen. Call this before printing anything."""
        self._status.stop()


@contextmanager
def spinning(text: str) -> Iterator[Spinner]:
    """Shows a spinner while the block runs."""
    spinner = Spinner(text)
    spinner.start()
    try:
        yield spinner
    finally:
        spinner.stop()


@contextmanager
def progress_bar(text: str, size: int) -> Iterator[Callable[[int], None]]:
    """Says `text`, and yields a function that takes how many of `size` bytes are done.

    On a terminal, a bar shows that while the block runs.
    """
    from rich import progress

    say(text)
    console = _console(stderr=True)
    columns = progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn()
    hidden = not console.is_terminal
    with progress.Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task("", total=size)
        yield lambda done: bar.update(task, completed=done)


def _console(stderr: bool) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
