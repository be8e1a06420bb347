"""What the rules of a course raise."""


class RuleError(Exception):
    """A change that the rules of a course do not allow. The message says why, and what to do."""
