"""What monitors are told when the disk fills, and when runs are graded again."""

import errno
import os

from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import update

from core.db.grading import Run
from core.db.runtimes import Installed
from core.db.work import Lane
from portal.operations.metrics import metrics_text
from tests.support.scripts import RIGHT
from worker.runtime.sweeper import beat


def counters(portal):
    families = text_string_to_metric_families(metrics_text(portal.services).decode())
    samples = [each for family in families if family.type == "counter" for each in family.samples]
    return {each.labels.get("verdict", "seconds"): each.value for each in samples}


def test_no_counter_falls_when_a_run_is_graded_again(portal, student):
    portal.give_up(student.hand_in("copy", RIGHT))
    portal.execute(update(Run).values(seconds=5))
    first = counters(portal)
    assert (first["system_error"], first["seconds"]) == (1, 5)
    portal.execute(update(Run).values(verdict=None, seconds=0))
    assert counters(portal) == first
    portal.execute(update(Run).values(verdict="system_error", seconds=2))
    assert counters(portal) == first | {"system_error": 2, "seconds": 7}


def test_a_full_disk_is_unhealthy(portal, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EDQUOT, os.strerror(errno.EDQUOT))

    beat(portal.services, "1@here", dict.fromkeys(Lane, 1), Installed([], []))
    assert portal.visitor().get("/healthz").json()["disk"] is True
    monkeypatch.setattr(os, "posix_fallocate", refuse)
    reply = portal.visitor().get("/healthz")
    assert (reply.status_code, reply.json()["disk"]) == (503, False)
