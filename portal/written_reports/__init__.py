"""Handing in and reading written reports."""
