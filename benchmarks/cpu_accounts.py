"""Divides a server's CPU time between students' programs and the frameworks, and Mapgrade.

A process is known by the programs that it and its ancestors have executed, so one that is forked in
a jail counts as jailed. Whatever is in doubt counts as Mapgrade's.
"""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from benchmarks.cpu_samples import SAMPLE_SECONDS, Event, Executed, Forked, Renamed, Sampler
from mapgrade.parts import WEB_SERVER

BRIEF_SECONDS = 0.1


class Account(Enum):
    """What a process is for."""

    SCRIPTS = "Scripts and mrjob's tasks"
    HADOOP = "Streaming's JVM"
    PROGRAMS = "Jailed JVMs and Spark's Python: programs, compiling, spares"
    BRIEF = f"Jailed Python under {BRIEF_SECONDS} s: checks, samples, experiments"
    SET_UP = "Setting up jails"
    WARDENS = "Wardens, and the tools that slots and Hadoop start"
    SERVER = "Supervisors and slots, with comparing"
    PORTAL = "Web servers"
    REDIS = "Redis"
    UNSAMPLED = "Too brief to be sampled"
    BENCHMARK = "The benchmark itself"


STUDENTS_SIDE = (Account.SCRIPTS, Account.HADOOP, Account.PROGRAMS)


@dataclass(eq=False)
class _Process:
    account: Account
    has_forked: bool = False

    def account_for(self, seconds: float) -> Account:
        if self.account is not Account.SCRIPTS:
            return self.account
        if self.has_forked:  # a script cannot, so this is what starts them in a jail
            return Account.SET_UP
        return Account.BRIEF if seconds < BRIEF_SECONDS else Account.SCRIPTS


class Ledger:
    """Keeps track of what each process is, and adds up its samples."""

    def __init__(self, own_pid: int) -> None:
        self._processes = {own_pid: _Process(Account.BENCHMARK)}

    def add_up(self, events: Iterable[Event]) -> dict[Account, float]:
        """Gives the seconds of each account within these events, which follow the earlier ones."""
        samples = Counter[_Process]()
        for event in events:
            if isinstance(event, Forked):
                parent = self._process(event.parent)
                parent.has_forked = True
                self._processes[event.pid] = _Process(parent.account)
            elif isinstance(event, Executed):
                before = self._process(event.pid).account
                self._processes[event.pid] = _Process(_account_after(event, before))
            elif isinstance(event, Renamed):
                if event.name == WEB_SERVER:
                    self._processes[event.pid] = _Process(Account.PORTAL)
            else:
                samples[self._process(event.pid)] += 1
        totals = dict.fromkeys(Account, 0.0)
        for process, count in samples.items():
            seconds = count * SAMPLE_SECONDS
            totals[process.account_for(seconds)] += seconds
        return totals

    def _process(self, pid: int) -> _Process:
        return self._processes.setdefault(pid, _Process(Account.UNSAMPLED))


class Meter:
    """Measures all that the benchmark starts after it has made this."""

    def __init__(self) -> None:
        self._sampler = Sampler()
        self._ledger = Ledger(os.getpid())
        self._counted = 0.0

    def lap(self) -> dict[Account, float]:
        """Gives the seconds of each account since the last lap, without the benchmark's own."""
        totals = self._ledger.add_up(self._sampler.take())
        counted = self._sampler.seconds()
        totals[Account.UNSAMPLED] += max(0, counted - self._counted - sum(totals.values()))
        self._counted = counted
        del totals[Account.BENCHMARK]
        return totals

    def close(self) -> None:
        self._sampler.close()


def _account_after(event: Executed, before: Account) -> Account:
    if event.name == "bwrap":
        return Account.SET_UP
    if before in (Account.SCRIPTS, Account.PROGRAMS):
        return before
    if before is Account.SET_UP:
        if event.name != "java":
            return Account.SCRIPTS
        return Account.HADOOP if "Driver" in event.words else Account.PROGRAMS
    if event.name.startswith("redis"):
        return Account.REDIS
    if before is Account.PORTAL:
        return Account.PORTAL
    if before is Account.BENCHMARK:
        return Account.SERVER
    return Account.WARDENS
