"""Bodies that come from nobody, or that stall, sent to a real server on loopback."""

import re
import selectors
import socket
import threading
from contextlib import ExitStack
from datetime import timedelta

import httpx2
import pytest
import uvicorn

from core.db.base import now
from core.db.grading import Submission
from mapgrade import client
from portal.credentials.sessions import COOKIE
from portal.web import bodies, context, senders
from tests.support.api import api_of
from tests.support.scripts import RIGHT
from tests.support.waiting import wait_for

START = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.zip"\r\n\r\nPK'
PATIENCE = 20


class Served:
    def __init__(self, port, stack):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self._stack = stack

    def stall(self, path, credentials="", length=10 << 20, method="POST"):
        """Sends the start of an upload, and no more."""
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        size = f"Content-Length: {length}" if length else "Transfer-Encoding: chunked"
        head = f"{method} {path} HTTP/1.1\r\nHost: portal\r\n{credentials}{size}\r\n"
        head += "Content-Type: multipart/form-data; boundary=b\r\n\r\n"
        connection.sendall(head.encode() + (START if length else b""))
        return self._stack.enter_context(connection)


@pytest.fixture
def served(portal):
    server = uvicorn.Server(uvicorn.Config(portal.app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with ExitStack() as stack:
                wait_for(lambda: server.started)
                yield Served(listener.getsockname()[1], stack)
        finally:
            server.should_exit = True
            thread.join()


def cookie_of(visitor):
    return f"Cookie: {COOKIE}={visitor.http.cookies[COOKIE]}\r\n"


def token_of(portal):
    return f"Authorization: Bearer {api_of(portal, 'student')[1]}\r\n"


def status(connection):
    return int(connection.recv(12, socket.MSG_WAITALL).split()[1])


def answered(connections):
    # Not `select`, which takes no descriptor over 1,023, as a long run of tests may reach.
    with selectors.PollSelector() as selector:
        for each in connections:
            selector.register(each, selectors.EVENT_READ)
        ready = {key.fileobj for key, _ in selector.select(0)}
    return [each for each in connections if each in ready]


def test_no_route_waits_for_the_body_of_a_stranger(portal, served):
    paths = [path for path, methods in portal.app.openapi()["paths"].items() if "post" in methods]
    assert len(paths) > 40
    for path in paths:
        expected = 413 if senders.is_open_to_all(path) else 303
        assert status(served.stall(re.sub(r"\{\w+\}", "1", path))) == expected, path
    for length in (1000, 10 << 20, None):
        for credentials in (
            "",
            "Authorization: Bearer wrong\r\n",
            cookie_of(portal.visitor("admin")),
        ):
            assert (
                status(served.stall(f"{portal.problem.api_url}/submissions", credentials, length))
                == 401
            )
    assert status(served.stall(f"/worker/blobs/{'0' * 64}", method="PUT")) == 401
    assert (
        status(
            served.stall(
                f"{portal.problem.editor_url}/datasets", cookie_of(portal.visitor("student"))
            )
        )
        == 404
    )


def test_a_refusal_reaches_a_client_that_sends_everything_first(portal, served):
    files = {"files": ("a.zip", bytes(15 << 20))}
    assert (
        httpx2.post(
            served.url + f"{portal.problem.api_url}/submissions", files=files, trust_env=False
        ).status_code
        == 401
    )


def test_stalled_uploads_hold_no_connection_to_the_database(portal, served, monkeypatch):
    monkeypatch.setattr(senders, "MAX_IN_FLIGHT", 60)
    cookie = cookie_of(portal.visitor("instructor"))
    stalled = [
        served.stall(f"{portal.problem.editor_url}/datasets", cookie)
        for _ in range(4 * context.SESSIONS)
    ]
    for _ in range(3):
        assert httpx2.get(f"{served.url}/sign-in", trust_env=False, timeout=PATIENCE).is_success
    wait_for(lambda: portal.services.database.pool.checkedout() == 0, PATIENCE)
    assert answered(stalled) == []


def test_one_person_has_only_a_few_bodies_in_flight(portal, served):
    instructor = portal.visitor("instructor")
    stalled = [
        served.stall(f"{portal.problem.editor_url}/datasets", cookie_of(instructor))
        for _ in range(24)
    ]
    wait_for(lambda: len(answered(stalled)) == 24 - senders.MAX_IN_FLIGHT, PATIENCE)
    assert {status(each) for each in answered(stalled)} == {429}

    cookies = {COOKIE: instructor.http.cookies[COOKIE]}
    with httpx2.Client(base_url=served.url, cookies=cookies, trust_env=False) as http:
        form = {"csrf_token": instructor.token()}
        assert http.post("/account/mail", data=form).status_code == 303
        for each in stalled:
            each.close()
        large = {"files": ("a.pdf", bytes(1 << 20))}
        assert http.post(f"{portal.problem.url}/submit", data=form, files=large).status_code == 422


def test_small_bodies_in_flight_are_bounded_too(portal, served, monkeypatch):
    monkeypatch.setattr(senders, "WAIT_SECONDS", 0.1)
    token = token_of(portal)
    stalled = [
        served.stall(f"{portal.problem.api_url}/submissions", token, 1000)
        for _ in range(senders.MAX_IN_FLIGHT + 1)
    ]
    assert [status(each) for each in wait_for(lambda: answered(stalled), PATIENCE)] == [429]


def test_a_body_that_stalls_is_ended(portal, served, monkeypatch):
    monkeypatch.setattr(bodies, "IDLE_SECONDS", 0.3)
    stalled = {
        served.stall(f"{portal.problem.api_url}/submissions", token_of(portal)): 408,
        served.stall(
            f"{portal.problem.editor_url}/datasets", cookie_of(portal.visitor("instructor"))
        ): 408,
        served.stall("/sign-in", length=1000): 408,
        served.stall(f"{portal.problem.api_url}/submissions"): 401,
    }
    for connection, expected in stalled.items():
        assert status(connection) == expected
        while connection.recv(1 << 16):  # until the server closes it
            pass


def test_the_check_of_the_sender_does_not_make_an_upload_later(portal, student, monkeypatch):
    checked_at = []

    async def slowly(request, services):
        """By the clock below, this takes an hour."""
        checked_at.append(now())
        return await senders.sender_of(request, services)

    monkeypatch.setattr(bodies, "sender_of", slowly)
    monkeypatch.setattr(bodies, "now", lambda: now() + timedelta(hours=len(checked_at)))
    submission = student.hand_in("copy", RIGHT)
    assert portal.get(Submission, submission.id).created_at < checked_at[0] + timedelta(minutes=30)


def test_submit_sends_again_when_the_answer_is_lost(portal, served, monkeypatch):
    monkeypatch.setenv("MAPGRADE_URL", served.url)
    monkeypatch.setenv("MAPGRADE_TOKEN", api_of(portal, "student")[1])
    monkeypatch.setattr(client, "POLL_SECONDS", 0)
    sender = client.Client()
    answers = []

    def lose_the_first_two(response):
        answers.append(response.status_code)
        if len(answers) <= 2:
            raise httpx2.ReadError("The connection broke.")

    problem = sender.problems()[0]
    sender._http.event_hooks["response"].append(lose_the_first_two)
    first = sender.submit(problem, RIGHT, ["old.py", "notes.pdf"])
    second = sender.submit(problem, RIGHT)
    sender.close()
    assert (answers, [first.id, second.id]) == ([201] * 4, portal.ids(Submission))
    assert (first.unused, first.ignored) == (["old.py"], ["notes.pdf"])


def test_a_body_with_no_declared_length_is_limited_too(portal):
    blocks = (b"a=" + b"b" * (1 << 19) + b"&" for _ in range(50))
    headers = {"content-type": "application/x-www-form-urlencoded"}
    assert (
        portal.visitor().http.post("/sign-in", content=blocks, headers=headers).status_code == 413
    )
