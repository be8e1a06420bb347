"""The data folders and backups that released versions stored."""

from pathlib import Path

STORED = sorted((Path(__file__).parents[1] / "stored").glob("[0-9]*"))
"""A folder for each released schema, oldest first."""
