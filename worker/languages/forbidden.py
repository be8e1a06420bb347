"""Sorts the words of `rules.forbid` for a language's reader, and words what it finds."""

from collections.abc import Sequence

from core.jobs.frameworks import SPARK
from core.jobs.spark_bans import ban_of
from core.text.display import printable
from problems.manifest import Manifest


def is_on_spark(manifest: Manifest) -> bool:
    return manifest.framework is SPARK


def plain_words(words: Sequence[str], manifest: Manifest) -> tuple[str, ...]:
    """Picks the words that mean what they do in the language: a keyword, a function or a class."""
    return tuple(word for word in words if not (is_on_spark(manifest) and ban_of(word)))


def spark_bans(words: Sequence[str], manifest: Manifest) -> tuple[tuple[str, str], ...]:
    """Pairs each word with what it bans on Spark. A plain word bans Spark's method of that name."""
    return tuple((word, ban_of(word) or word) for word in words) if is_on_spark(manifest) else ()


def refusal(word: str, used: str = "", where: str = "") -> str:
    """Says that something is forbidden. `used` is what the code has, if not the word itself."""
    place = f" in {where}" if where else ""
    through = f", and `{used}` counts as that" if used and used != word else ""
    return printable(f"This problem does not allow `{word}`{place}{through}. Solve it without.")
