"""What reading an upload raises."""


class UploadError(Exception):
    """An upload that cannot be taken. The message says why, and what to do."""


class OverBudgetError(UploadError):
    """An upload that is too large. It is refused whole, where other faults may cost one archive."""
