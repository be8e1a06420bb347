"""The error for a problem that cannot be used."""


class ProblemError(Exception):
    """A problem that cannot be used. Each fault names its file, its key and the remedy."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults
