"""Waits for what other threads and processes do."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import httpx2

T = TypeVar("T")


def wait_for(condition: Callable[[], T], seconds: float = 120, every: float = 0.05) -> T:
    """Calls `condition` until it gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(every)
    return result


def at_once(requests: Sequence[Callable[[], httpx2.Response]]) -> list[int]:
    """Sends these requests at the same moment, and returns their status codes, sorted."""
    barrier = threading.Barrier(len(requests))

    def send(request: Callable[[], httpx2.Response]) -> int:
        barrier.wait()
        return request().status_code

    with ThreadPoolExecutor(len(requests)) as pool:
        return sorted(pool.map(send, requests))
