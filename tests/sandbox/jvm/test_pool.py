"""Which JVM serves whom. The pool asks little of a JVM, so these stand-ins start no process."""

from dataclasses import dataclass
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.jvm.jailed_jvm import JailedJvm
from sandbox.jvm.pool import Pool


class StandIn(JailedJvm):
    def __init__(self, spec):
        super().__init__(SimpleNamespace(alive=True))
        self.spec = spec
        self.served = []

    def warm_up(self):
        assert not self.served

    def empty_scratch(self):
        return True

    def close(self):
        self.jail.alive = False


@dataclass(frozen=True)
class Spec:
    size: int
    is_for_large_data: bool = False

    def start(self, started):
        started.append(StandIn(self))
        return started[-1]


SPECS = st.builds(Spec, st.integers(0, 1), st.booleans())
RUNS = st.tuples(SPECS, st.sampled_from("abc"), st.booleans())


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(RUNS | st.builds(Spec, st.integers(0, 1)) | st.none(), max_size=25))
def test_a_jvm_serves_one_owner_and_no_visible_data_after_hidden(steps):
    pool, started = Pool(), []
    for step in steps:
        if not isinstance(step, tuple):
            pool.keep_spare(started, step)
            assert pool.has_spare == (step is not None)
            continue
        spec, owner, is_hidden = step
        with pool.borrowed(started, spec, owner, is_hidden=is_hidden) as jvm:
            assert (jvm.spec, jvm.jail.alive) == (spec, True)
            assert all(each == owner and hidden <= is_hidden for each, hidden in jvm.served)
            jvm.served.append((owner, is_hidden))
            jvm.runs += 1
    pool.close()
    assert not any(jvm.jail.alive for jvm in started)


def test_a_spare_that_has_died_is_replaced_only_after_the_next_submission():
    pool, started = Pool(), []
    pool.keep_spare(started, Spec(0))
    started[0].close()
    for _ in range(2):
        pool.keep_spare(started, Spec(0))
    assert (len(started), pool.has_spare) == (1, False)
    with pool.borrowed(started, Spec(0), "a"):
        pass
    pool.keep_spare(started, Spec(0))
    assert (len(started), pool.has_spare) == (3, True)
