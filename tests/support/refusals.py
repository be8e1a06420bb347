"""Keeps account of answers with a status of 400 or more, so that none goes unnoticed.

A check such as "this is not on the page" or "nothing has changed" also holds when the request
was refused. So a test that gets such an answer must read its status, or pass it to `refusal`.
"""

UNREAD = []
"""The error answers of the current test whose status it has not read."""


class ErrorAnswer:
    """Stands for a response of 400 or more, and is in `UNREAD` until its status is read."""

    def __init__(self, response):
        self._response = response
        UNREAD.append(self)

    def __getattr__(self, name):
        if name in ("status_code", "is_success") and self in UNREAD:
            UNREAD.remove(self)
        return getattr(self._response, name)

    def __repr__(self):
        request = self._response.request
        return f"{self._response.status_code} for {request.method} {request.url.path}"


def watched(response):
    """Returns a response as it is, or as an `ErrorAnswer` if its status is 400 or more."""
    return ErrorAnswer(response) if response.is_error else response


def refusal(response):
    """Returns the text of an answer that must be a refusal, and not a 404 or a fault of ours."""
    assert 400 <= response.status_code < 500, f"{response.status_code} is no refusal"
    assert response.status_code != 404, f"There is no page at {response.url.path}"
    return response.text
