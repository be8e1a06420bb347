"""Runs Spark's containment suite as the user that the rest of the tests do not run as."""

from pathlib import Path

import pytest

from core.settings import Settings
from sandbox.runtimes.packages.included import included_packages
from sandbox.runtimes.spark import require_spark, spark_interpreter, spark_pythons
from sandbox.spark.install import install_launcher
from tests.support.slow import SLOW
from tests.support.without_root import pass_without_root

USUAL = (
    "test_a_planted_file_and_listener_are_out_of_reach",
    "test_a_child_that_detaches_is_gone_afterwards",
    "test_the_time_of_short_lived_workers_is_counted",
    "test_a_hostile_program_is_stopped[a process flood in tasks]",
)


@pytest.mark.timeout(1800)
def test_containment_holds_for_a_user_who_is_not_root():
    cache = Settings().cache
    # That user cannot write to the cache.
    install_launcher(require_spark(cache), cache)
    included_packages(cache, spark_interpreter(spark_pythons()[0]))
    suite = Path(__file__).with_name("test_containment.py")
    tests = [suite] if SLOW else [f"{suite}::{name}" for name in USUAL]
    pass_without_root(*tests, cached=("spark", "included-packages"))
