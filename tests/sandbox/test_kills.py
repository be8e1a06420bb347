"""How often a killed program is run again, and when the kill is the machine's."""

import pytest

from sandbox import kills
from sandbox.errors import KilledError


@pytest.fixture
def tries(tmp_path, monkeypatch):
    """Plays these endings, beside a count of the kernel's that each "memory" raises."""
    counts = tmp_path / "vmstat"
    monkeypatch.setattr(kills, "_KERNEL_COUNTS", counts)

    def play(*endings):
        played = []

        def run():
            played.append(endings[len(played)])
            counts.write_text(f"pgfault {len(played)}\noom_kill {played.count('memory')}\n")
            return played[-1]

        assert kills.again_if_killed(run, lambda ending: ending != "ok") == played[-1]
        return len(played)

    return play


def test_a_program_that_is_killed_each_time_is_run_three_times(tries):
    assert tries(*["killed"] * 9) == 3


def test_a_kill_for_want_of_memory_is_not_held_against_the_program(tries):
    assert tries("killed", "memory", "killed", "ok") == 4


def test_a_machine_that_stays_short_of_memory_gives_no_verdict(tries):
    with pytest.raises(KilledError, match="out of memory"):
        tries("memory", "killed", "memory")
