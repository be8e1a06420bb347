"""Slots give way to a web server that is falling behind, and never for long."""

from contextlib import AsyncExitStack, closing
from types import SimpleNamespace
from unittest.mock import Mock

import anyio
import pytest

from core import crowding
from core.crowding import asking_for_cores, give_way_to_the_portal, is_asking_for_cores
from core.db.grading import Run
from portal.web.context import CROWD, database_session
from tests.support.scripts import RIGHT
from worker.runtime import slot
from worker.runtime.dispatch import SLOT_POOLS


@pytest.fixture
def sleeps(monkeypatch):
    """Takes the place of the clock, on a machine whose cores are all busy."""
    taken = []
    clock = SimpleNamespace(monotonic=lambda: sum(taken), sleep=taken.append)
    monkeypatch.setattr(crowding, "time", clock)
    monkeypatch.setattr(crowding.os, "sched_getaffinity", lambda _: set())
    return taken


def test_a_web_server_asks_for_cores_only_while_requests_pile_up(portal):
    services = portal.services

    async def open_sessions():
        asked = []
        async with AsyncExitStack() as stack:
            for _ in range(CROWD + 1):
                await stack.enter_async_context(database_session(services))
                asked.append(is_asking_for_cores(services.settings.data))
        return asked

    assert anyio.run(open_sessions) == [False] * (CROWD - 1) + [True, True]
    assert not is_asking_for_cores(services.settings.data)


def test_a_pause_needs_a_crowd_and_has_a_limit(tmp_path, sleeps):
    give_way_to_the_portal(tmp_path)
    assert not sleeps
    with asking_for_cores(tmp_path):
        give_way_to_the_portal(tmp_path)
    assert sum(sleeps) == pytest.approx(crowding.LONGEST_PAUSE_SECONDS, abs=0.02)


def test_nobody_pauses_while_a_core_is_free(tmp_path, sleeps, monkeypatch):
    monkeypatch.setattr(crowding.os, "sched_getaffinity", lambda _: range(1 << 22))
    with asking_for_cores(tmp_path):
        assert is_asking_for_cores(tmp_path)
        give_way_to_the_portal(tmp_path)
    assert not sleeps


def test_a_slot_pauses_after_each_row_and_still_takes_them_all(
    portal, student, sleeps, monkeypatch
):
    def task(lease, _):
        paused_before.append(sum(sleeps))
        lease.finish()

    paused_before = []
    for _ in range(2):
        student.hand_in("copy", RIGHT)
    monkeypatch.setattr(slot, "signal", Mock())
    monkeypatch.setattr(slot.Slot, "_warm_up", lambda _: None)
    settings = portal.services.settings
    with closing(slot.Slot(settings, SLOT_POOLS[0])) as one, asking_for_cores(settings.data):
        one.work({Run: task})
    assert paused_before == pytest.approx([0, crowding.LONGEST_PAUSE_SECONDS], abs=0.02)
