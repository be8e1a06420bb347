"""Writes and sends mail."""
