"""A slot whose engine does not start."""

from contextlib import closing
from unittest.mock import Mock

from core.db.grading import Run
from sandbox.errors import SandboxError
from tests.support.scripts import RIGHT
from worker.runtime import slot
from worker.runtime.dispatch import SLOT_POOLS
from worker.tasks.table import TABLES


def test_a_broken_slot_leaves_the_queue_to_others(portal, student, monkeypatch):
    def no_engine(*_):
        raise SandboxError("no jail")

    def stop_it(_):
        broken._stopping = True

    for _ in range(3):
        student.hand_in("copy", RIGHT)
    monkeypatch.setattr(slot, "open_engine", no_engine)
    monkeypatch.setattr(slot, "signal", Mock())
    monkeypatch.setattr(slot, "time", Mock(sleep=stop_it))
    with closing(slot.Slot(portal.services.settings, SLOT_POOLS[0])) as broken:
        broken.work(TABLES)
    assert [run.faults for run in portal.all(Run)] == [1, 0, 0]
