"""What a plain function raises to refuse a request. `error_pages` turns each into its answer."""


class FormError(Exception):
    """Something to correct in a form. The message says what.

    A route lets it go by: the answer is then the form's page, with all that was typed.
    """

    def __init__(self, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.status = status


class RefusedError(Exception):
    """A request that no correction of a form would mend, such as one for a link that has expired.

    It is not a `FormError`, so that a route which shows those on its own page lets this one go by.
    """

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class NotFoundError(RefusedError):
    """There is no such thing, or it is somebody else's.

    Both get the same answer, so that it does not show what exists.
    """

    def __init__(self) -> None:
        super().__init__("There is no such page, or it is not yours to see.", 404)
