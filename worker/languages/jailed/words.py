"""Lets a long table of names be written as plain text."""

from __future__ import annotations


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())
