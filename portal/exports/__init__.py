"""Exports of marks, and of the submissions that count."""
