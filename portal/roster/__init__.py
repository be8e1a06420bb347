"""Reads a class list, and works out what importing it would change."""
