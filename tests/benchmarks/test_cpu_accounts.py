"""The rush benchmark's rules for whose CPU time is whose."""

import pytest

from benchmarks.cpu_accounts import Account, Ledger
from benchmarks.cpu_samples import SAMPLE_SECONDS, Executed, Forked, Renamed, Sampled


def starts(parent, pid, *words):
    return [Forked(0, pid, parent), Executed(0, pid, words[0], list(words))]


def works(pid, seconds):
    return [Sampled(0, pid)] * round(seconds / SAMPLE_SECONDS)


def test_only_what_students_and_frameworks_run_counts_for_them():
    events = [
        *starts(1, 2, "python", "-m", "mapgrade", "serve"), *works(2, 1),
        Forked(0, 11, 2), Renamed(0, 11, "mapgrade-web"), *works(11, 6),
        *starts(2, 3, "bwrap"), *works(3, 0.5),
        *starts(3, 4, "python3"), *works(4, 0.25),
        Forked(0, 5, 4), *works(5, 2),
        Forked(0, 6, 4), *works(6, 0.02),
        *starts(3, 7, "java", "Driver"), *works(7, 3),
        *starts(7, 8, "python3"), *works(8, 4),
        *starts(3, 9, "java", "Launcher"), *works(9, 5),
        *starts(9, 10, "python3"), *works(10, 0.01),
    ]  # fmt: skip
    totals = {account: time for account, time in Ledger(1).add_up(events).items() if time}
    assert totals == pytest.approx(
        {
            Account.SERVER: 1,
            Account.PORTAL: 6,
            Account.SET_UP: 0.75,
            Account.SCRIPTS: 2,
            Account.BRIEF: 0.02,
            Account.HADOOP: 3,
            Account.WARDENS: 4,
            Account.PROGRAMS: 5.01,
        }
    )
