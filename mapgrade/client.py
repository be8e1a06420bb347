"""Talks to a portal's API. It needs no sandbox, so it works on macOS and Windows."""

import itertools
import os
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from http import HTTPStatus
from typing import Any

import httpx2

from core.api import API, OpenProblem, SubmissionStatus, UploadWarning

POLL_SECONDS = 0.3
# A portal that restarts is back well within this.
PATIENCE_SECONDS = 60
LONGEST_PAUSE_SECONDS = 5


class PortalRefusedError(Exception):
    """The portal refused a call, or its address or the token is wrong. Trying again is no use."""

    def __init__(self, message: str, warnings: Sequence[object] = ()) -> None:
        super().__init__(message)
        self.warnings = [UploadWarning.model_validate(each) for each in warnings]


class PortalDownError(Exception):
    """The portal cannot be reached, or failed. Trying again may help."""


class Client:
    """Calls the portal at MAPGRADE_URL with the token in MAPGRADE_TOKEN."""

    def __init__(self) -> None:
        url = os.environ.get("MAPGRADE_URL", "").strip()
        token = os.environ.get("MAPGRADE_TOKEN", "").strip()
        is_token_usable = token != "" and token.isascii() and token.isprintable()
        if not url.startswith(("http://", "https://")) or not is_token_usable:
            raise PortalRefusedError(
                "Set MAPGRADE_URL to your portal's address, starting with https://, and "
                "MAPGRADE_TOKEN to a token from your account page there."
            )
        self.url = url.rstrip("/")
        self._http = httpx2.Client(headers={"Authorization": f"Bearer {token}"}, timeout=60)

    def problems(self) -> list[OpenProblem]:
        return [OpenProblem.model_validate(each) for each in self._call("GET", "/problems")]

    def submit(
        self,
        problem: OpenProblem,
        scripts: Mapping[str, bytes],
        left_out: Sequence[str] = (),
        confirm: Callable[[list[UploadWarning]], bool] | None = None,
    ) -> SubmissionStatus:
        """Submits the scripts. With `confirm`, that is asked first if they look like a slip."""
        path = f"/problems/{problem.id}/submissions"
        fields = {"left_out": "\n".join(left_out)}
        options = {
            "files": [("files", each) for each in scripts.items()],
            "params": {"assignment": problem.assignment_id} if problem.assignment_id else {},
            # It makes a repeat count once, and a confirmed upload keep the time of the first.
            "headers": {"Idempotency-Key": str(uuid.uuid4())},
        }
        if confirm:
            try:
                return self._upload(path, data=fields | {"warn": "true"}, **options)
            except PortalRefusedError as error:
                if not error.warnings:
                    raise
                if not confirm(error.warnings):
                    raise PortalRefusedError("Nothing was submitted.") from error
        return self._upload(path, data=fields, **options)

    def status(self, submission_id: int) -> SubmissionStatus:
        return SubmissionStatus.model_validate(self._call("GET", f"/submissions/{submission_id}"))

    def follow(self, status: SubmissionStatus) -> Iterator[SubmissionStatus]:
        """Polls a submission, and yields each status until it is done."""
        heard_at = time.monotonic()
        yield status
        while status.state != "done":
            time.sleep(POLL_SECONDS)
            try:
                status = self.status(status.id)
                heard_at = time.monotonic()
            except PortalDownError as error:
                if time.monotonic() - heard_at > PATIENCE_SECONDS:
                    advice = f"Your submission is stored. Later, run: mapgrade status {status.id}"
                    raise PortalDownError(f"{error}\n{advice}") from error
            yield status

    def close(self) -> None:
        self._http.close()

    def _upload(self, path: str, **options: Any) -> SubmissionStatus:
        """Sends an upload, and sends it again if the answer is lost."""
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        pause = POLL_SECONDS
        for attempt in itertools.count(1):
            try:
                reply = self._call("POST", path, **options)
                break
            except PortalDownError as error:
                # The first try may have used up all the time, waiting for an answer that was lost.
                if attempt > 1 and time.monotonic() > give_up_at:
                    advice = "It may be stored: look at your submissions before you send it again."
                    raise PortalDownError(f"{error}\n{advice}") from error
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
        return SubmissionStatus.model_validate(reply)

    def _call(self, method: str, path: str, **options: Any) -> Any:
        try:
            response = self._http.request(method, f"{self.url}{API}{path}", **options)
        except httpx2.InvalidURL as error:
            raise PortalRefusedError(f"MAPGRADE_URL is not an address: {error}") from error
        except httpx2.HTTPError as error:
            raise PortalDownError(f"{self.url} cannot be reached: {error}") from error
        if response.is_server_error or response.status_code == HTTPStatus.REQUEST_TIMEOUT:
            raise PortalDownError(f"{self.url} answered with error {response.status_code}.")
        if response.headers.get("content-type") != "application/json":
            raise PortalRefusedError(f"{self.url} is not a portal's address. Check MAPGRADE_URL.")
        if not response.is_success:
            refusal = response.json()
            raise PortalRefusedError(str(refusal.get("detail")), refusal.get("warnings", ()))
        return response.json()
