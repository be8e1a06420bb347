"""Scala's form for similarity."""
