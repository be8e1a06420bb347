"""Slow lanes leave cores to quick ones, and get them back."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from worker.grading.diagnosis import clock
from worker.runtime.yielding import cores_left

# A slot of its own, since the test's process has other tests' children.
SLOT = """
import os, subprocess, sys, time
from worker.runtime.yielding import yielding

def wait_until_the_job_has(count):
    ends = time.monotonic() + 60
    while len(os.sched_getaffinity(job)) != count:
        assert time.monotonic() < ends
        time.sleep(0.01)
    assert len(os.sched_getaffinity(0)) == everything

everything, busy = len(os.sched_getaffinity(0)), 0
shell = ["sh", "-c", "sh -c 'echo $$; exec cat'; true"]
with subprocess.Popen(shell, stdin=-1, stdout=-1, start_new_session=True) as warden:
    job = int(warden.stdout.readline())
    with yielding(lambda: busy):
        for busy, count in ((everything, 1), (0, everything), (everything, 1)):
            wait_until_the_job_has(count)
    wait_until_the_job_has(everything)
"""


def test_slow_jobs_always_keep_a_core():
    assert [cores_left(range(6), busy) for busy in (0, 1, 2, 3)] == [
        set(range(6)),
        {2, 3, 4, 5},
        {4, 5},
        {5},
    ]
    assert cores_left({3}, 2) == {3}


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core cannot be yielded")
def test_a_job_yields_only_while_a_quicker_slot_is_busy_and_its_slot_never_does():
    subprocess.run([sys.executable, "-c", SLOT], check=True, timeout=300)


def test_a_diagnosis_rests_while_marks_are_worked_out_and_loses_none_of_its_budget(monkeypatch):
    def sleep(seconds):
        time.now += seconds

    def search(seconds):
        started, budget = time.now, clock.Clock.of(seconds + 1)
        for _ in range(seconds):
            sleep(1)
            budget.check()
        return time.now - started

    time = SimpleNamespace(now=0.0, monotonic=lambda: time.now, sleep=sleep)
    monkeypatch.setattr(clock, "time", time)
    monkeypatch.setattr(clock, "_rests", clock._Rests())
    with clock.resting_while(lambda: False):
        assert search(40) == 40
    with clock.resting_while(lambda: True):
        assert search(3) == 3
        assert search(40) == pytest.approx(400, abs=5)
