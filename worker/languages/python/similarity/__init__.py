"""Reads Python into the form in which a class is compared."""
