"""The whole server, with its parts killed under it."""

import asyncio
import os
import signal
import socket
import subprocess
from contextlib import closing, suppress

import psutil
import pytest

from mapgrade.server import _listen
from tests.support.pages import heading
from tests.support.portal import seed_data
from tests.support.problems import copy_problem, copy_scripts
from tests.support.server import MAPGRADE, serving
from tests.support.waiting import wait_for

SLOW_CRASH = copy_scripts("import time\ntime.sleep(2)\n1 / 0")


def with_a_problem(folder):
    return seed_data(folder, copy=copy_problem(folder / "copy"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(
        with_a_problem(tmp_path_factory.mktemp("serve")),
        MAPGRADE_LEASE_SECONDS="4",
        MAPGRADE_WEB_SERVERS="2",
    ) as running:
        yield running


def _is_a_mapper(process):
    """In a shared jail its command names no script, but its working folder holds one."""
    is_python = process.name().startswith("python")
    return is_python and os.path.exists(f"/proc/{process.pid}/cwd/mapper.py")


def running_script(server):
    """Waits until a student's mapper runs."""

    def mappers():
        try:
            return [each for each in server.processes() if _is_a_mapper(each)]
        except psutil.NoSuchProcess:
            return []

    return wait_for(mappers)


def test_a_submission_survives_its_worker(server):
    with server.client("student") as student:
        page = student.submit("copy", SLOW_CRASH)
        running_script(server)
        worker = server.child("worker")
        for process in [*worker.children(recursive=True), worker]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        assert student.verdict(page) == "Runtime error"


def test_an_upload_is_taken_while_redis_is_down(server):
    redis = server.child("redis")
    with server.client("student") as student:
        psutil.Process(server.process.pid).suspend()  # or it would start Redis again at once
        try:
            redis.kill()
            wait_for(lambda: student.get("/healthz").status_code == 503)
            page = student.submit("copy", copy_scripts("print(1)"))
            assert heading(page) == "Queued"
        finally:
            psutil.Process(server.process.pid).resume()
        assert student.verdict(page) == "Wrong answer"
        assert student.get("/healthz").status_code == 200


@pytest.mark.parametrize("word", ["web", "upkeep"])
def test_a_killed_part_is_started_again(server, word):
    def running():
        children = psutil.Process(server.process.pid).children()
        with suppress(psutil.NoSuchProcess):
            return {each.pid for each in children if word in each.name()}
        return set()

    before = running()
    for pid in before:
        os.kill(pid, signal.SIGKILL)
    wait_for(lambda: len(running() - before) == len(before) > 0)
    with server.client() as visitor:
        assert visitor.get("/sign-in").status_code == 200


def test_forks_keep_nothing_that_is_not_theirs(server):
    """What they inherit could keep the port or the lock from the next `serve`."""
    assert psutil.Process(server.process.pid).num_threads() == 1
    for word in ("web", "worker", "upkeep"):
        part = server.child(word)
        assert os.getsid(part.pid) == part.pid
        assert str(server.data / "lock") not in [each.path for each in part.open_files()]
        wait_for(lambda p=part, w=word: bool(p.net_connections("tcp")) == (w == "web"))


def test_an_answers_body_is_sent_without_waiting_for_the_client():
    """With Nagle's algorithm it would wait 40 ms, until the headers had been acknowledged."""

    async def no_delay_of_a_connection(listener):
        accepted = asyncio.Queue()
        async with await asyncio.start_server(lambda _, w: accepted.put_nowait(w), sock=listener):
            address = listener.getsockname()
            with socket.create_connection(address), closing(await accepted.get()) as writer:
                connection = writer.get_extra_info("socket")
                return connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    assert asyncio.run(no_delay_of_a_connection(_listen("127.0.0.1", 0)))


def test_a_tls_proxy_on_this_machine_is_believed(server):
    proxied = {"Host": "marks.example.edu", "X-Forwarded-Proto": "https"}
    with server.client() as visitor:
        assert "Secure" not in visitor.get("/sign-in").headers["set-cookie"]
    with server.client() as visitor:
        assert "Secure" in visitor.get("/sign-in", headers=proxied).headers["set-cookie"]
        moved = visitor.get("/sign-in/", headers=proxied, follow_redirects=False)
    assert moved.headers["location"] == "https://marks.example.edu/sign-in"


def test_one_data_folder_is_served_once(server):
    command = [MAPGRADE, "serve", "--data", server.data, "--port", "0"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "being served already" in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_leaves_no_process_and_loses_no_submission(stop, tmp_path):
    folder = tmp_path / ("a folder too long for a socket's path" * 3)
    folder.mkdir()
    with (
        serving(with_a_problem(folder), MAPGRADE_LEASE_SECONDS="4", MAPGRADE_SLOTS="1") as first,
        first.client("student") as student,
    ):
        path = student.submit("copy", SLOW_CRASH).url.path
        running_script(first)
        processes = first.processes()
        first.process.send_signal(stop)
        first.process.wait(30)
        if stop == signal.SIGINT:
            assert first.process.returncode == 0
            assert [each for each in processes if each.is_running()] == []
            assert "Traceback" not in first.log.read_text()
        wait_for(lambda: not any(map(is_alive, processes)), 30)
    with serving(folder, MAPGRADE_ENGINE="local") as second, second.client("student") as student:
        assert student.verdict(student.get(path)) == "Runtime error"
    assert list((folder / "data/scratch").iterdir()) == []


def test_after_a_stop_the_databases_one_file_holds_everything(tmp_path):
    """Whoever moves that file alone must not leave the latest uploads behind."""
    command = [MAPGRADE, "serve", "--data", tmp_path, "--port", "0", "--no-worker"]
    latest_writes = tmp_path / "mapgrade.sqlite3-wal"

    def is_held_by_a_part():
        with suppress(psutil.NoSuchProcess):
            files = [each for part in serve.children() for each in part.open_files()]
            return str(latest_writes) in [each.path for each in files]

    with psutil.Popen(command, stdout=subprocess.DEVNULL) as serve:
        try:
            wait_for((tmp_path / "worker-secret").exists)  # by then it has migrated
            wait_for(is_held_by_a_part)
        finally:
            serve.terminate()
    assert not latest_writes.exists()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
