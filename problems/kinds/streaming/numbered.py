"""The file names of a chain. They are defined beside the uploads that have them."""

from core.uploads.numbered import MAX_NUMBER, NUMBER, digits_in, is_numbered, number_in, with_number

__all__ = ["MAX_NUMBER", "NUMBER", "digits_in", "is_numbered", "number_in", "with_number"]
